//! What the OPA Wasm ABI asks of a module and Rust's linker cannot express.

use anyhow::{Context, Result, bail, ensure};
use walrus::ir::{BinaryOp, Value};
use walrus::{
    ConstExpr, DataId, DataKind, ExportItem, FunctionBuilder, FunctionId, GlobalId, GlobalKind, InstrSeqBuilder,
    MemoryId, Module, ValType,
};

const ABI_VERSION: [(&str, i32); 2] = [("opa_wasm_abi_version", 1), ("opa_wasm_abi_minor_version", 3)];
/// Hosts offer as few as 5 pages, and Rust's stack alone takes 16.
const IMPORTED_PAGES: u64 = 2;
/// The exports that discard the heap, and with it whatever a static points to.
const REWINDING_EXPORTS: [&str; 2] = ["opa_eval", "opa_heap_ptr_set"];

/// Adds the version globals, and lets the module start in a small memory and survive a rewound heap.
pub fn fit_to_hosts(module: &mut Module) -> Result<()> {
    for (name, version) in ABI_VERSION {
        let global = module.globals.add_local(ValType::I32, false, false, ConstExpr::Value(Value::I32(version)));
        module.exports.add(name, global);
    }
    let memory = module.get_memory_id()?;
    let segments = make_passive(module)?;
    let [constants, variables @ ..] = &*segments else { bail!("expected a segment of constants") };
    let reset = add_reset(module, memory, constants, variables)?;
    add_start(module, memory, constants, reset)?;
    REWINDING_EXPORTS.iter().try_for_each(|name| call_first(module, name, reset))
}

struct Segment {
    id: DataId,
    address: i32,
    length: i32,
}

impl Segment {
    fn copy_in(&self, code: &mut InstrSeqBuilder, memory: MemoryId) {
        code.i32_const(self.address).i32_const(0).i32_const(self.length).memory_init(memory, self.id);
    }
}

/// An active segment would be copied in before the start function has grown the memory.
fn make_passive(module: &mut Module) -> Result<Vec<Segment>> {
    let mut segments = Vec::new();
    for id in module.data.iter().map(walrus::Data::id).collect::<Vec<_>>() {
        let data = module.data.get_mut(id);
        let DataKind::Active { memory, offset: ConstExpr::Value(Value::I32(address)) } = data.kind else {
            bail!("expected data segments at constant addresses");
        };
        data.kind = DataKind::Passive;
        segments.push(Segment { id, address, length: data.value.len().try_into()? });
        module.memories.get_mut(memory).data_segments.remove(&id);
    }
    Ok(segments)
}

/// A function that puts the stack pointer and every static back as they were linked. Without it a
/// `OnceLock` would point into recycled heap, and each trap would leak stack.
fn add_reset(module: &mut Module, memory: MemoryId, constants: &Segment, variables: &[Segment]) -> Result<FunctionId> {
    let mutable: Vec<_> = module.globals.iter().filter(|global| global.mutable).map(walrus::Global::id).collect();
    let [stack_pointer] = *mutable else { bail!("expected the stack pointer to be the only mutable global") };
    let data_end = module.exports.iter().find_map(|export| match export.item {
        ExportItem::Global(global) if export.name == "__data_end" => Some(global),
        _ => None,
    });
    let data_end = initial_value(module, data_end.context("expected the export __data_end")?)?;
    let last = variables.last().unwrap_or(constants);
    let zeroed = last.address + last.length;
    ensure!(zeroed <= data_end, "expected the data segments in the order of their addresses");

    let mut reset = FunctionBuilder::new(&mut module.types, &[], &[]);
    let mut code = reset.func_body();
    code.i32_const(initial_value(module, stack_pointer)?).global_set(stack_pointer);
    variables.iter().for_each(|segment| segment.copy_in(&mut code, memory));
    code.i32_const(zeroed).i32_const(0).i32_const(data_end - zeroed).memory_fill(memory);
    Ok(reset.finish(Vec::new(), &mut module.funcs))
}

/// Grows the memory to its linked size, then fills it. The linker's start function only zeroes
/// statics, as `reset` does, so this one replaces it.
fn add_start(module: &mut Module, memory: MemoryId, constants: &Segment, reset: FunctionId) -> Result<()> {
    let limits = module.memories.get_mut(memory);
    // One page more, for the allocator's state at `__heap_base`.
    let pages = i32::try_from(limits.initial + 1)?;
    (limits.initial, limits.maximum) = (IMPORTED_PAGES, None);

    let mut start = FunctionBuilder::new(&mut module.types, &[], &[]);
    let mut code = start.func_body();
    let grow = |code: &mut InstrSeqBuilder| {
        code.i32_const(pages).memory_size(memory).binop(BinaryOp::I32Sub).memory_grow(memory).drop();
    };
    code.memory_size(memory).i32_const(pages).binop(BinaryOp::I32LtU).if_else(None, grow, |_| {});
    constants.copy_in(&mut code, memory);
    code.call(reset);
    module.start = Some(start.finish(Vec::new(), &mut module.funcs));
    Ok(())
}

/// Makes the export called `name` call `first` before its own function.
fn call_first(module: &mut Module, name: &str, first: FunctionId) -> Result<()> {
    let inner = module.exports.get_func(name)?;
    let signature = module.types.get(module.funcs.get(inner).ty()).clone();
    let arguments: Vec<_> = signature.params().iter().map(|&kind| module.locals.add(kind)).collect();
    let mut wrapper = FunctionBuilder::new(&mut module.types, signature.params(), signature.results());
    let mut code = wrapper.func_body();
    arguments.iter().fold(code.call(first), |code, &argument| code.local_get(argument)).call(inner);
    module.exports.remove(name)?;
    module.exports.add(name, wrapper.finish(arguments, &mut module.funcs));
    Ok(())
}

fn initial_value(module: &Module, global: GlobalId) -> Result<i32> {
    match module.globals.get(global).kind {
        GlobalKind::Local(ConstExpr::Value(Value::I32(value))) => Ok(value),
        _ => bail!("expected a global with a constant value"),
    }
}
