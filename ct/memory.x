/* More than a micro:bit has: `cargo xtask ct` enlarges QEMU's, so that every profile fits. */
MEMORY {
    FLASH : ORIGIN = 0, LENGTH = 1M
    RAM : ORIGIN = 0x20000000, LENGTH = 128K
}
