//! The registers that are modelled: their addresses, reset values and clocks.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use super::{Checked, bit};

pub const FLASH_ACR: u32 = 0x4002_2000;

const RCC: u32 = 0x4002_1000;
pub const RCC_CFGR: u32 = RCC + 0x04;
const RCC_AHBENR: u32 = RCC + 0x14;
const RCC_APB2ENR: u32 = RCC + 0x18;
const RCC_APB1ENR: u32 = RCC + 0x1c;
pub const RCC_CR2: u32 = RCC + 0x34;

pub const GPIOA: u32 = 0x4800_0000;
pub const GPIOB: u32 = 0x4800_0400;
pub const GPIOA_MODER: u32 = GPIOA + MODER;
pub const GPIOA_PUPDR: u32 = GPIOA + 0x0c;
pub const MODER: u32 = 0x00;
pub const OTYPER: u32 = 0x04;
const OSPEEDR: u32 = 0x08;
pub const AFRL: u32 = 0x20;
const AFRH: u32 = 0x24;

const USART2: u32 = 0x4000_4400;
pub const USART2_CR1: u32 = USART2;
pub const USART2_CR3: u32 = USART2 + 0x08;
pub const USART2_BRR: u32 = USART2 + 0x0c;
pub const USART2_ISR: u32 = USART2 + 0x1c;
pub const USART2_RDR: u32 = USART2 + 0x24;
pub const USART2_TDR: u32 = USART2 + 0x28;

const TSC: u32 = 0x4002_4000;
pub const TSC_CR: u32 = TSC;
pub const TSC_ICR: u32 = TSC + 0x08;
pub const TSC_ISR: u32 = TSC + 0x0c;
pub const TSC_IOHCR: u32 = TSC + 0x10;
pub const TSC_IOSCR: u32 = TSC + 0x20;
pub const TSC_IOCCR: u32 = TSC + 0x28;
pub const TSC_IOGCSR: u32 = TSC + 0x30;
pub const TSC_IOG1CR: u32 = TSC + 0x34;

const TIM2: u32 = 0x4000_0000;
pub const TIM3: u32 = 0x4000_0400;
pub const TIM16: u32 = 0x4001_4400;
pub const TIM2_CR1: u32 = TIM2 + CR1;
pub const TIM2_EGR: u32 = TIM2 + 0x14;
pub const TIM2_CNT: u32 = TIM2 + 0x24;
pub const TIM2_PSC: u32 = TIM2 + 0x28;
pub const CR1: u32 = 0x00;
pub const DIER: u32 = 0x0c;
pub const CCMR1: u32 = 0x18;
const CCMR2: u32 = 0x1c;
pub const CCER: u32 = 0x20;
pub const ARR: u32 = 0x2c;
pub const CCR1: u32 = 0x34;
pub const TIM16_BDTR: u32 = TIM16 + 0x44;

const DMA: u32 = 0x4002_0000;
pub const DMA_ISR: u32 = DMA;
pub const DMA_IFCR: u32 = DMA + 0x04;
pub const DMA_CCR3: u32 = DMA + 0x30;
pub const DMA_CNDTR3: u32 = DMA + 0x34;
pub const DMA_CPAR3: u32 = DMA + 0x38;
pub const DMA_CMAR3: u32 = DMA + 0x3c;

/// Each peripheral that needs a clock, with the register and the bit that give it one.
const CLOCKS: [(u32, u32, u32); 8] = [
    (DMA, RCC_AHBENR, 0),
    (GPIOA, RCC_AHBENR, 17),
    (GPIOB, RCC_AHBENR, 18),
    (TSC, RCC_AHBENR, 24),
    (TIM2, RCC_APB1ENR, 0),
    (TIM3, RCC_APB1ENR, 1),
    (USART2, RCC_APB1ENR, 17),
    (TIM16, RCC_APB2ENR, 17),
];

pub struct Registers(BTreeMap<u32, u32>);

impl Registers {
    pub fn at_reset() -> Registers {
        let mut zeroed = vec![FLASH_ACR, RCC_CFGR, RCC_APB1ENR, RCC_APB2ENR, RCC_CR2];
        zeroed.extend([USART2_CR1, USART2_CR3, USART2_BRR, USART2_ISR, USART2_RDR, USART2_TDR]);
        zeroed.extend([TSC_CR, TSC_ICR, TSC_ISR, TSC_IOSCR, TSC_IOCCR, TSC_IOGCSR]);
        zeroed.extend((0..6).map(|group| TSC_IOG1CR + 4 * group));
        zeroed.extend([TIM2_CR1, TIM2_EGR, TIM2_CNT, TIM2_PSC, TIM3 + CCMR2, TIM16_BDTR]);
        zeroed.extend([DMA_ISR, DMA_IFCR, DMA_CCR3, DMA_CNDTR3, DMA_CPAR3, DMA_CMAR3]);
        for port in [GPIOA, GPIOB] {
            zeroed.extend([MODER, OTYPER, OSPEEDR, AFRL, AFRH].map(|offset| port + offset));
        }
        for timer in [TIM3, TIM16] {
            zeroed.extend([CR1, DIER, CCMR1, CCER].map(|offset| timer + offset));
        }
        let others = [
            (RCC_AHBENR, 0x14),
            (GPIOA_MODER, 0x2800_0000),
            (GPIOA + OSPEEDR, 0x0c00_0000),
            (GPIOA_PUPDR, 0x2400_0000),
            (TSC_IOHCR, u32::MAX),
            (TIM3 + ARR, 0xffff),
            (TIM16 + ARR, 0xffff),
        ];
        let mut registers: BTreeMap<_, _> =
            zeroed.into_iter().map(|address| (address, 0)).collect();
        registers.extend(others);
        Registers(registers)
    }

    pub fn check_access(&self, address: u32) -> Checked {
        require!(self.0.contains_key(&address), "no register is modelled at {address:#x}");
        let clock = CLOCKS.iter().find(|(base, ..)| *base == address & !0x3ff);
        require!(
            clock.is_none_or(|&(_, register, index)| bit(self[register], index)),
            "the peripheral at {address:#x} has no clock"
        );
        Ok(())
    }
}

impl Index<u32> for Registers {
    type Output = u32;

    fn index(&self, address: u32) -> &u32 {
        &self.0[&address]
    }
}

impl IndexMut<u32> for Registers {
    fn index_mut(&mut self, address: u32) -> &mut u32 {
        self.0.get_mut(&address).unwrap()
    }
}
