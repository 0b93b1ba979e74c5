/* More than a micro:bit has: `cargo xtask ct` enlarges QEMU's, so that every profile fits. */
/* QEMU's Cortex-M33 starts in the secure state, which has its own addresses. */
MEMORY {
    FLASH : ORIGIN = DEFINED(secure) ? 0x10000000 : 0, LENGTH = 1M
    RAM : ORIGIN = DEFINED(secure) ? 0x38000000 : 0x20000000, LENGTH = 128K
}
