//! The routines that the compiler calls to copy and clear memory, and to multiply and shift 64-bit
//! numbers. Its own take some 800 bytes more flash. Being weak, they give way to these.
//!
//! These are sound because they do just what the Arm run-time ABI asks of these names, and change
//! only registers that a callee may.

#![allow(unsafe_code)]

core::arch::global_asm!(
    // r0: destination, r1: source, r2: length
    ".section .text.copy_bytes",
    ".global __aeabi_memcpy, __aeabi_memcpy4, __aeabi_memcpy8",
    "1:  ldrb r3, [r1, r2]",
    "    strb r3, [r0, r2]",
    ".thumb_func; __aeabi_memcpy:",
    ".thumb_func; __aeabi_memcpy4:",
    ".thumb_func; __aeabi_memcpy8:",
    "    subs r2, #1",
    "    bcs 1b",
    "    bx lr",
    // r0: destination, r1: length
    ".section .text.clear_bytes",
    ".global __aeabi_memclr, __aeabi_memclr4, __aeabi_memclr8",
    ".thumb_func; __aeabi_memclr:",
    ".thumb_func; __aeabi_memclr4:",
    ".thumb_func; __aeabi_memclr8:",
    "    movs r2, #0",
    "    b 3f",
    "2:  strb r2, [r0, r1]",
    "3:  subs r1, #1",
    "    bcs 2b",
    "    bx lr",
    // r1:r0 times r3:r2. `muls` keeps only 32 bits, so r0 times r2 is done in halves.
    ".section .text.multiply",
    ".global __aeabi_lmul",
    ".thumb_func; __aeabi_lmul:",
    "    push {{r4, lr}}",
    "    muls r1, r2",
    "    muls r3, r0",
    "    adds r1, r3",
    "    lsrs r3, r0, #16",
    "    lsrs r4, r2, #16",
    "    muls r4, r3",
    "    adds r1, r4", // high half times high half
    "    uxth r4, r2",
    "    muls r3, r4", // high times low
    "    uxth r0, r0",
    "    lsrs r2, #16",
    "    muls r2, r0", // low times high
    "    muls r0, r4", // low times low
    "    lsls r4, r3, #16",
    "    lsrs r3, #16",
    "    adds r0, r4",
    "    adcs r1, r3",
    "    lsls r4, r2, #16",
    "    lsrs r2, #16",
    "    adds r0, r4",
    "    adcs r1, r2",
    "    pop {{r4, pc}}",
    // r1:r0 shifted by r2. The bits that change words move by r2 - 32 one way, or by 32 - r2 the
    // other; whichever count is negative reads as more than 31, and gives 0.
    ".section .text.shift_left",
    ".global __aeabi_llsl",
    ".thumb_func; __aeabi_llsl:",
    "    mov r12, r0",
    "    movs r3, r0",
    "    lsls r0, r2",
    "    lsls r1, r2",
    "    subs r2, #32",
    "    lsls r3, r2",
    "    orrs r1, r3",
    "    negs r2, r2",
    "    mov r3, r12",
    "    lsrs r3, r2",
    "    orrs r1, r3",
    "    bx lr",
    ".section .text.shift_right",
    ".global __aeabi_llsr",
    ".thumb_func; __aeabi_llsr:",
    "    mov r12, r1",
    "    movs r3, r1",
    "    lsrs r1, r2",
    "    lsrs r0, r2",
    "    subs r2, #32",
    "    lsrs r3, r2",
    "    orrs r0, r3",
    "    negs r2, r2",
    "    mov r3, r12",
    "    lsls r3, r2",
    "    orrs r0, r3",
    "    bx lr",
);
