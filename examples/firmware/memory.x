/* The smallest of the boards, a micro:bit. */
MEMORY {
    FLASH : ORIGIN = 0, LENGTH = 256K
    RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
