/* The STM32F042G6. Not named link.x, which would hide the script of cortex-m-rt from the linker. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 32K
    RAM (rw)   : ORIGIN = 0x20000000, LENGTH = 6K
}

ENTRY(reset)

SECTIONS
{
    .text :
    {
        /* No interrupt is ever enabled, so the vector table ends after the two exceptions that
           can't be masked. An odd address means Thumb code. */
        LONG(ORIGIN(RAM) + LENGTH(RAM))
        LONG(reset | 1)
        LONG(halt | 1) /* NMI */
        LONG(halt | 1) /* HardFault */
        /* Sorted, so that no padding depends on the order in which the compiler emits them. */
        *(SORT_BY_ALIGNMENT(.text*))
    } > FLASH

    .rodata : { *(SORT_BY_ALIGNMENT(.rodata*)) } > FLASH

    .statics (NOLOAD) : { *(.data .data.* .bss .bss.*) } > RAM

    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab.*) }
}

ASSERT(SIZEOF(.statics) == 0, "nothing initialises static RAM: keep state on the stack, or link with cortex-m-rt")
