// The colour split on a GPU. For one batch of parts the host runs:
//
//   search (first colour) -> select_parts -> search (second colour) -> multiply
//
// A workgroup's lanes share one stack. In a step, every lane places one queen. A lane that then has
// two things to do pushes one, and a lane that has none pops, so the lanes stay full.
//
// Some drivers end long loops silently. So each invocation checks that its loops reached their ends,
// and the host counts those that did.

const LANES = 64u;
// With the counters this fits the 16 KiB of workgroup memory that every adapter has.
const STACK = 800u;
const STEPS_BETWEEN_LOOKS = 16u;
const MOST_ROWS = 32u;
const PLAN_WORDS = 34u;
// Below this, a part's sum of weighted products fits 64 bits.
const ENTRY_LIMIT = 1u << 22u;

// A plan has one word for each row of one colour of a unit, after one for the empty board. Its low
// 11 bits describe that row, and the next 11 the row after it.
const IS_ROW = 1u << 22u;
const IS_LAST = 1u << 23u;
const IS_BLACK = 1u << 24u;

struct Job {
    all_even: u32,
    all_odd: u32,
    is_even_board: u32,
    entries: u32,
    parts: u32,
    // 0 for the first colour, and 1 for the second.
    phase: u32,
    steps: u32,
    // A workgroup starts a new part at most once in `root_mask + 1` steps, so that it doesn't hoard them.
    root_mask: u32,
    stack_limit: u32,
}

struct Part {
    plan: u32,
    odd_columns: u32,
    even_rows: u32,
    weight: u32,
}

struct Status {
    // Of the latest dispatch:
    finished: atomic<u32>,
    unfinished_work: atomic<u32>,
    overflows: atomic<u32>,
    leaves: atomic<u32>,
    nodes: atomic<u32>,
    // The squares that were found to try. Each must become one node, or a state was lost.
    opened: atomic<u32>,
    // Of the phase:
    next_root: atomic<u32>,
    // The parts whose first colour has a placement.
    selected: atomic<u32>,
    selection: array<atomic<u32>>,
}

// A partial placement. `masks` holds the two kinds of diagonal, the free columns (even ones in the
// low half), and the squares still to try in the low half below the part's number.
struct State {
    masks: vec4<u32>,
    plan: u32,
}

// What a workgroup keeps between dispatches. Its lanes' own states follow the stack.
struct Paused {
    masks: array<vec4<u32>, STACK + LANES>,
    plans: array<u32, STACK + LANES>,
    top: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> plans: array<u32>;
@group(0) @binding(2) var<storage, read> parts: array<Part>;
// For each part two tables, indexed by black's even columns without the lowest, which the others imply.
@group(0) @binding(3) var<storage, read_write> tables: array<atomic<u32>>;
@group(0) @binding(4) var<storage, read_write> paused: array<Paused>;
@group(0) @binding(5) var<storage, read_write> status: Status;
// For each part its sum, and the sum of its entries, as 64-bit numbers.
@group(0) @binding(6) var<storage, read_write> results: array<vec4<u32>>;

// Nothing zeroes these: each is written, behind a barrier, before it is read.
var<workgroup> stack_masks: array<vec4<u32>, STACK>;
var<workgroup> stack_plans: array<u32, STACK>;
// Counts pushes in its low half and pops in its high half. It only grows during a dispatch.
var<workgroup> requests: atomic<u32>;
var<workgroup> has_no_roots: atomic<u32>;
var<workgroup> last_busy_round: atomic<u32>;
var<workgroup> goes_on: u32;
var<workgroup> sums: array<vec4<u32>, LANES>;

fn has_squares(state: State) -> bool {
    return (state.masks.w & 0xffffu) != 0u;
}

fn root_count() -> u32 {
    return select(job.parts, atomicLoad(&status.selected), job.phase == 1u);
}

fn next_root() -> State {
    let ticket = atomicAdd(&status.next_root, 1u);
    if ticket >= root_count() {
        atomicStore(&has_no_roots, 1u);
        return State();
    }
    let number = select(ticket, atomicLoad(&status.selection[ticket]), job.phase == 1u);
    let plan = parts[number].plan + job.phase * PLAN_WORDS;
    let odd_columns = parts[number].odd_columns ^ select(job.all_odd, 0u, (plans[plan] & IS_BLACK) != 0u);
    return State(vec4(0u, 0u, job.all_even | (odd_columns << 16u), (number << 16u) | 1u), plan);
}

// Places a queen on the lowest square to try, and takes that square from `state`.
fn place(state: ptr<function, State>, leaves: ptr<function, u32>) -> State {
    let masks = (*state).masks;
    let row = plans[(*state).plan];
    let square = masks.w & (0u - masks.w);
    (*state).masks.w ^= square;

    let queen = select(0u, square, (row & IS_ROW) != 0u);
    let rising = masks.x | (queen << (row & 31u));
    let falling = masks.y | (queen << ((row >> 5u) & 31u));
    let free = masks.z ^ (queen << ((row >> 6u) & 16u));
    if (row & IS_LAST) != 0u {
        let even_columns = (free & 0xffffu) ^ select(0u, job.all_even, (row & IS_BLACK) != 0u);
        atomicAdd(&tables[(2u * (masks.w >> 16u) + job.phase) * job.entries + (even_columns >> 1u)], 1u);
        *leaves += 1u;
        return State();
    }
    let attacked = (rising >> ((row >> 11u) & 31u)) | (falling >> ((row >> 16u) & 31u));
    let open = (free >> ((row >> 17u) & 16u)) & ~attacked & 0xffffu;
    return State(vec4(rising, falling, free, (masks.w & 0xffff0000u) | open), (*state).plan + 1u);
}

@compute @workgroup_size(LANES)
fn search(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) id: vec3<u32>) {
    let group = id.x;
    var top = paused[group].top;
    var state = State(paused[group].masks[STACK + lane], paused[group].plans[STACK + lane]);
    var at = lane;
    for (; at < top; at += LANES) {
        stack_masks[at] = paused[group].masks[at];
        stack_plans[at] = paused[group].plans[at];
    }
    var is_whole = at >= top;
    if lane == 0u {
        atomicStore(&requests, 0u);
        atomicStore(&has_no_roots, 0u);
        atomicStore(&last_busy_round, 0u);
    }
    workgroupBarrier();

    var seen = 0u;
    var leaves = 0u;
    var nodes = 0u;
    var opened = 0u;
    var overflows = 0u;
    var step = 0u;
    var is_idle = false;
    while step < job.steps && !is_idle {
        let end = step + STEPS_BETWEEN_LOOKS;
        for (; step < end; step++) {
            var request = select(0x10000u, 0u, has_squares(state));
            var child = State();
            // On a nearly full stack one lane goes on alone, which adds at most one state for each row.
            if has_squares(state) && (lane == 0u || top == 0u || top + LANES + MOST_ROWS <= job.stack_limit) {
                child = place(&state, &leaves);
                nodes += 1u;
                opened += countOneBits(child.masks.w & 0xffffu);
                request = select(0u, 1u, has_squares(state) && has_squares(child));
                request = select(0x10000u, request, has_squares(state) || has_squares(child));
            }
            workgroupBarrier();
            var ticket = 0u;
            if request != 0u {
                ticket = atomicAdd(&requests, request) - seen;
            }
            if request == 1u {
                let slot = min(top + (ticket & 0xffffu), STACK - 1u);
                stack_masks[slot] = state.masks;
                stack_plans[slot] = state.plan;
            }
            if has_squares(child) {
                state = child;
            }
            workgroupBarrier();
            let all = atomicLoad(&requests) - seen;
            seen += all;
            top += all & 0xffffu;
            overflows |= u32(top > job.stack_limit);
            top = min(top, job.stack_limit);
            if request == 0x10000u {
                let turn = ticket >> 16u;
                if turn < top {
                    state = State(stack_masks[top - 1u - turn], stack_plans[top - 1u - turn]);
                } else if turn == top && (step & job.root_mask) == 0u && atomicLoad(&has_no_roots) == 0u {
                    state = next_root();
                    opened += u32(has_squares(state));
                }
            }
            top -= min(top, all >> 16u);
        }
        is_whole = is_whole && step == end;

        if has_squares(state) || top > 0u {
            atomicStore(&last_busy_round, end);
        }
        workgroupBarrier();
        if lane == 0u {
            goes_on = u32(atomicLoad(&last_busy_round) == end || atomicLoad(&has_no_roots) == 0u);
        }
        is_idle = workgroupUniformLoad(&goes_on) == 0u;
    }
    is_whole = is_whole && (step >= job.steps || is_idle);

    for (at = lane; at < top; at += LANES) {
        paused[group].masks[at] = stack_masks[at];
        paused[group].plans[at] = stack_plans[at];
    }
    paused[group].masks[STACK + lane] = state.masks;
    paused[group].plans[STACK + lane] = state.plan;
    if lane == 0u {
        paused[group].top = top;
        atomicAdd(&status.unfinished_work, u32(!is_idle));
        atomicAdd(&status.overflows, overflows);
    }
    atomicAdd(&status.leaves, leaves);
    atomicAdd(&status.nodes, nodes);
    atomicAdd(&status.opened, opened);
    atomicAdd(&status.finished, u32(is_whole && at >= top));
}

// Lists the parts whose first colour has a placement. The others need no second search.
@compute @workgroup_size(LANES)
fn select_parts(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) id: vec3<u32>) {
    if lane == 0u {
        atomicStore(&requests, 0u);
    }
    workgroupBarrier();
    var any = 0u;
    var at = lane;
    for (; at < job.entries; at += LANES) {
        any |= atomicLoad(&tables[2u * id.x * job.entries + at]);
    }
    if any != 0u && atomicExchange(&requests, 1u) == 0u {
        atomicStore(&status.selection[atomicAdd(&status.selected, 1u)], id.x);
    }
    atomicAdd(&status.finished, u32(at >= job.entries));
}

fn add64(one: vec2<u32>, other: vec2<u32>) -> vec2<u32> {
    let low = one.x + other.x;
    return vec2(low, one.y + other.y + u32(low < one.x));
}

// Both factors are below 2²⁴.
fn multiply64(one: u32, other: u32) -> vec2<u32> {
    let middle = (one >> 16u) * (other & 0xffffu) + (one & 0xffffu) * (other >> 16u);
    let ends = vec2((one & 0xffffu) * (other & 0xffffu), (one >> 16u) * (other >> 16u));
    return add64(ends, vec2(middle << 16u, middle >> 16u));
}

// The same as a part's weight within `Split::most_weight`.
fn column_weight(part: Part, entry: u32) -> u32 {
    if job.is_even_board == 0u {
        return part.weight;
    }
    let columns = (entry << 1u) | ((countOneBits(entry) ^ countOneBits(part.even_rows)) & 1u);
    let least = min(columns, columns ^ job.all_odd);
    return min(part.weight, u32(part.even_rows <= least) + u32(part.even_rows < least));
}

// The weighted dot product of a part's two tables. It leaves them empty for the next batch.
@compute @workgroup_size(LANES)
fn multiply(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) id: vec3<u32>) {
    let part = parts[id.x];
    var sum = vec2(0u);
    var placements = vec2(0u);
    var largest = 0u;
    var at = lane;
    for (; at < job.entries; at += LANES) {
        let first = atomicExchange(&tables[2u * id.x * job.entries + at], 0u);
        let second = atomicExchange(&tables[(2u * id.x + 1u) * job.entries + at], 0u);
        sum = add64(sum, multiply64(first * column_weight(part, at), second));
        placements = add64(placements, vec2(first + second, 0u));
        largest = max(largest, max(first, second));
    }
    sums[lane] = vec4(sum, placements);
    workgroupBarrier();
    var other = LANES;
    if lane == 0u {
        for (other = 1u; other < LANES; other++) {
            sum = add64(sum, sums[other].xy);
            placements = add64(placements, sums[other].zw);
        }
        results[id.x] = vec4(sum, placements);
    }
    if largest >= ENTRY_LIMIT {
        atomicAdd(&status.overflows, 1u);
    }
    atomicAdd(&status.finished, u32(at >= job.entries && other == LANES));
}
