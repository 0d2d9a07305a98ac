//! How to left-pack eight lanes, where no one instruction does it.

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Packing {
    /// The byte shuffle that moves the lanes to the front.
    pub shuffle: u128,
    /// The bytes that they fill.
    pub length: usize,
}

/// For each mask of the lanes that are left out.
pub(super) static PACK_EIGHT: [Packing; 256] = {
    let mut packings = [Packing {
        shuffle: 0,
        length: 0,
    }; 256];
    let mut left_out = 0;
    while left_out < 256 {
        let packing = &mut packings[left_out];
        let mut lane = 8;
        while lane > 0 {
            lane -= 1;
            if left_out >> lane & 1 == 0 {
                packing.shuffle = packing.shuffle << 16 | (0x0100 + 0x0202 * lane);
                packing.length += 2;
            }
        }
        left_out += 1;
    }
    packings
};
