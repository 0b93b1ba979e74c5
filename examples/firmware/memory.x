/* The smallest of the boards, a micro:bit. */
/* QEMU's Cortex-M33 starts in the secure state, which has its own addresses. */
MEMORY {
    FLASH : ORIGIN = DEFINED(secure) ? 0x10000000 : 0, LENGTH = 256K
    RAM : ORIGIN = DEFINED(secure) ? 0x38000000 : 0x20000000, LENGTH = 16K
}
