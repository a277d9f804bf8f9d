//! The processor and its memory.

use unicorn_engine::{Arch, ArmCpuModel, Context, Mode, Prot, RegisterARM, Unicorn};

use crate::chip::{Chip, MICROSECOND, PERIPHERALS};
use crate::{Cost, Image};

pub const FLASH: u32 = 0x0800_0000;
pub const FLASH_BYTES: usize = 32 * 1024;
pub const RAM: u32 = 0x2000_0000;
const RAM_BYTES: usize = 6 * 1024;
const STACK_TOP: u32 = RAM + RAM_BYTES as u32;

const ERASED: u8 = 0xff;
/// Fills RAM, so that the stack leaves a trace and nothing can count on zeros.
const PAINT: u8 = 0xa5;
/// Where a function that [`Machine::call`] has called returns to.
const CALLER: u32 = FLASH + FLASH_BYTES as u32 - 2;
/// No run between two pauses is this long unless the code is stuck.
const PATIENCE_INSTRUCTIONS: u64 = 50_000_000;

struct State {
    chip: Chip,
    /// For each halfword of flash, the size and cost of the block of code that starts there.
    blocks: Vec<(u32, Cost)>,
    give_up_at: u64,
    resume_at: u32,
    fault: Option<String>,
}

pub struct Machine {
    unicorn: Unicorn<'static, State>,
}

/// The processor and RAM. It leaves out the peripherals, so take it while they are idle.
pub struct Snapshot {
    registers: Context,
    ram: Vec<u8>,
    resume_at: u32,
}

impl Machine {
    /// A chip with this image in its flash, just out of reset.
    pub fn new(image: &Image) -> Machine {
        Machine::with_flash(&image.flash)
    }

    pub fn with_flash(flash: &[u8]) -> Machine {
        let vector = |index: usize| u32::from_le_bytes(flash.as_chunks().0[index]);
        assert!(vector(1) & 1 == 1, "the reset vector must have its Thumb bit set");
        let state = State {
            chip: Chip::new(),
            blocks: vec![Default::default(); FLASH_BYTES / 2],
            give_up_at: 0,
            resume_at: vector(1),
            fault: None,
        };
        // `Mode::MCLASS` would override the model with a Cortex-M33.
        let mut unicorn = Unicorn::new_with_data(Arch::ARM, Mode::THUMB, state).unwrap();
        unicorn.ctl_set_cpu_model(ArmCpuModel::CORTEX_M0 as i32).unwrap();
        unicorn.mem_map(FLASH.into(), FLASH_BYTES as u64, Prot::READ | Prot::EXEC).unwrap();
        unicorn.mem_map(RAM.into(), RAM_BYTES as u64, Prot::READ | Prot::WRITE).unwrap();
        unicorn.add_block_hook(1, 0, enter_block).unwrap();
        let size = PERIPHERALS.len() as u64;
        unicorn.mmio_map(PERIPHERALS.start.into(), size, Some(read), Some(write)).unwrap();
        unicorn.reg_write(RegisterARM::SP, vector(0).into()).unwrap();

        let mut machine = Machine { unicorn };
        machine.write(FLASH, &[ERASED; FLASH_BYTES]);
        machine.write(FLASH, flash);
        machine.write(RAM, &[PAINT; RAM_BYTES]);
        machine
    }

    /// Runs until the chip pauses: see [`Chip::pauses`].
    pub(crate) fn run(&mut self) {
        let state = self.unicorn.get_data_mut();
        state.give_up_at = state.chip.spent.instructions + PATIENCE_INSTRUCTIONS;
        let start = state.resume_at | 1;
        let outcome = self.unicorn.emu_start(start.into(), CALLER.into(), 0, 0);
        let state = self.unicorn.get_data_mut();
        if let Some(fault) = state.fault.take().or(outcome.err().map(|error| format!("{error:?}")))
        {
            panic!("in the code at {:#x}: {fault}", state.resume_at);
        }
    }

    pub fn run_for(&mut self, milliseconds: u64) {
        let chip = self.chip();
        chip.pause_at = chip.now + milliseconds * 1000 * MICROSECOND;
        self.run();
    }

    /// Calls a C function on an empty stack.
    pub(crate) fn call(&mut self, function: u32, arguments: &[u32]) -> u32 {
        use RegisterARM::{LR, R0, R1, R2, R3, SP};
        let arguments = [R0, R1, R2, R3].into_iter().zip(arguments.iter().copied());
        for (register, value) in arguments.chain([(SP, STACK_TOP), (LR, CALLER | 1)]) {
            self.unicorn.reg_write(register, value.into()).unwrap();
        }
        self.unicorn.get_data_mut().resume_at = function;
        self.run();
        self.unicorn.reg_read(R0).unwrap() as u32
    }

    /// Calls a C function that takes two 64-bit numbers and returns one.
    pub fn call_64(&mut self, function: u32, left: u64, right: u64) -> u64 {
        let words = [left, left >> 32, right, right >> 32].map(|word| word as u32);
        let low = self.call(function, &words);
        self.unicorn.reg_read(RegisterARM::R1).unwrap() << 32 | u64::from(low)
    }

    /// Paints the top `bytes` of RAM again, between two calls.
    pub(crate) fn paint_stack(&mut self, bytes: usize) {
        self.write(STACK_TOP - bytes as u32, &vec![PAINT; bytes]);
    }

    /// How deep the stack has been since it was painted, looking at the top half of RAM.
    pub fn stack_used(&self) -> usize {
        let bytes = RAM_BYTES / 2;
        let stack = self.read(STACK_TOP - bytes as u32, bytes);
        let untouched = stack.as_chunks().0.iter().take_while(|&&word| word == [PAINT; 4]).count();
        assert!(untouched > 0, "the stack has taken half the RAM");
        bytes - 4 * untouched
    }

    /// All that has run since reset.
    pub fn spent(&self) -> Cost {
        self.unicorn.get_data().chip.spent
    }

    pub(crate) fn chip(&mut self) -> &mut Chip {
        &mut self.unicorn.get_data_mut().chip
    }

    pub(crate) fn read(&self, address: u32, bytes: usize) -> Vec<u8> {
        self.unicorn.mem_read_as_vec(address.into(), bytes).unwrap()
    }

    pub(crate) fn write(&mut self, address: u32, bytes: &[u8]) {
        self.unicorn.mem_write(address.into(), bytes).unwrap();
    }

    pub fn save(&self) -> Snapshot {
        Snapshot {
            registers: self.unicorn.context_init().unwrap(),
            ram: self.read(RAM, RAM_BYTES),
            resume_at: self.unicorn.get_data().resume_at,
        }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.unicorn.context_restore(&snapshot.registers).unwrap();
        self.write(RAM, &snapshot.ram);
        self.unicorn.get_data_mut().resume_at = snapshot.resume_at;
    }
}

/// Runs before each block of straight-line code, the only place where Unicorn stops cleanly.
fn enter_block(unicorn: &mut Unicorn<State>, address: u64, size: u32) {
    let state = unicorn.get_data_mut();
    if state.chip.spent.instructions > state.give_up_at {
        state.fault = Some("the code is stuck".into());
    }
    state.resume_at = address as u32;
    if state.fault.is_some() || state.chip.pauses() {
        unicorn.emu_stop().unwrap();
        return;
    }
    let index = (address as usize - FLASH as usize) / 2;
    if state.blocks[index].0 != size {
        let cost = Cost::of(&unicorn.mem_read_as_vec(address, size as usize).unwrap());
        unicorn.get_data_mut().blocks[index] = (size, or_fault(unicorn, cost));
    }
    let state = unicorn.get_data_mut();
    state.chip.spend(state.blocks[index].1);
}

fn read(unicorn: &mut Unicorn<State>, offset: u64, _size: usize) -> u64 {
    let value = unicorn.get_data_mut().chip.read(PERIPHERALS.start + offset as u32);
    or_fault(unicorn, value).into()
}

fn write(unicorn: &mut Unicorn<State>, offset: u64, _size: usize, value: u64) {
    let chip = &mut unicorn.get_data_mut().chip;
    let dma = chip.write(PERIPHERALS.start + offset as u32, value as u32);
    if let Some(source) = or_fault(unicorn, dma) {
        let outcome = match unicorn.mem_read_as_vec(source.start.into(), source.len()) {
            Ok(bytes) => unicorn.get_data_mut().chip.transfer(&bytes),
            Err(_) => Err("the DMA reads outside memory".into()),
        };
        or_fault(unicorn, outcome);
    }
}

/// A panic can't unwind through Unicorn, so the first fault is kept until it has stopped.
fn or_fault<T: Default>(unicorn: &mut Unicorn<State>, result: Result<T, String>) -> T {
    result.unwrap_or_else(|fault| {
        unicorn.get_data_mut().fault.get_or_insert(fault);
        T::default()
    })
}
