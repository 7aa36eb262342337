//! The functions that OPA hosts call.
//!
//! A value's handle is its address, with null for an absent one, so `Box` and references say in each
//! signature what the ABI says in prose: who owns it afterwards.

#![allow(unsafe_code)]

use std::ffi::CString;
use std::fmt::Display;
use std::{panic, ptr, slice};

use serde_json::{Value, json};

use crate::document::Document;
use crate::rego_text::{self, Parsed};
use crate::{entrypoints, heap};

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn opa_abort(message: *const std::ffi::c_char);
}

/// `opa_free` is not told a block's size, so this many bytes before the block hold it.
const HEADER: usize = size_of::<usize>();
/// The `format` of `opa_eval` that asks for a Rego set.
const AS_SET: u32 = 1;
const NO_INPUT: &str = "there is none";

#[unsafe(no_mangle)]
extern "C" fn opa_malloc(length: usize) -> *mut u8 {
    let mut block = Box::<[u8]>::new_uninit_slice(HEADER + length);
    block[..HEADER].write_copy_of_slice(&length.to_ne_bytes());
    Box::into_raw(block).cast::<u8>().wrapping_add(HEADER)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn opa_free(bytes: *mut u8) {
    if !bytes.is_null() {
        // SAFETY: hosts free only what `opa_malloc` made.
        unsafe {
            let block = bytes.sub(HEADER);
            let length = block.cast::<usize>().read_unaligned();
            drop(Box::from_raw(ptr::slice_from_raw_parts_mut(block, HEADER + length)));
        }
    }
}

/// A NUL-terminated copy that the host may pass to `opa_free`.
fn host_text(text: impl Display) -> *mut u8 {
    // OPA reads a result as Rego, which refuses a bare byte-order mark even inside a string.
    let text = format!("{text}\0").replace('\u{feff}', "\\ufeff");
    let copy = opa_malloc(text.len());
    // SAFETY: the block is new and of this length.
    unsafe { copy.copy_from_nonoverlapping(text.as_ptr(), text.len()) };
    copy
}

/// # Safety
/// The host must have written `length` bytes at `text`.
unsafe fn parse(text: *const u8, length: usize) -> Result<Parsed, String> {
    if length == 0 {
        return Err(NO_INPUT.to_owned());
    }
    // SAFETY: as the caller promises.
    rego_text::parse(unsafe { slice::from_raw_parts(text, length) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn opa_json_parse(text: *const u8, length: usize) -> Option<Box<Document>> {
    // SAFETY: the host passes a text that it wrote.
    unsafe { parse(text, length) }.ok().map(Document::new).map(Box::new)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn opa_value_parse(text: *const u8, length: usize) -> Option<Box<Document>> {
    // SAFETY: the two have one contract.
    unsafe { opa_json_parse(text, length) }
}

#[unsafe(no_mangle)]
extern "C" fn opa_json_dump(document: Option<&Document>) -> *mut u8 {
    host_text(document.map_or(&Value::Null, |document| &document.value))
}

#[unsafe(no_mangle)]
extern "C" fn opa_value_dump(document: Option<&Document>) -> *mut u8 {
    match document {
        Some(Document { value, is_result: true, .. }) => host_text(format_args!("{{{}}}", value[0])),
        _ => opa_json_dump(document),
    }
}

#[unsafe(no_mangle)]
extern "C" fn opa_value_free(_: Option<Box<Document>>) {}

// An error from either of the next two would make the OPA server panic.

#[unsafe(no_mangle)]
extern "C" fn opa_value_add_path(
    root: Option<&mut Document>,
    path: Option<&Document>,
    new: Option<Box<Document>>,
) -> i32 {
    if let Some((root, path)) = root.zip(path) {
        root.write(&path.value, Some(new.map_or_else(|| rego_text::UNREADABLE.into(), |new| new.value)));
    }
    0
}

#[unsafe(no_mangle)]
extern "C" fn opa_value_remove_path(root: Option<&mut Document>, path: Option<&Document>) -> i32 {
    if let Some((root, path)) = root.zip(path) {
        root.write(&path.value, None);
    }
    0
}

#[unsafe(no_mangle)]
extern "C" fn opa_heap_ptr_get() -> usize {
    heap::top()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn opa_heap_ptr_set(top: usize) {
    // SAFETY: the host gives up its handles from `top` on, and the statics have just been reset.
    unsafe { heap::rewind(top) }
}

#[unsafe(no_mangle)]
extern "C" fn opa_heap_blocks_stash() {
    heap::stash();
}

#[unsafe(no_mangle)]
unsafe extern "C" fn opa_heap_blocks_restore() {
    // SAFETY: hosts clear the stash before they rewind below their data.
    unsafe { heap::restore() }
}

#[unsafe(no_mangle)]
extern "C" fn opa_heap_stash_clear() {
    heap::clear_stash();
}

#[unsafe(no_mangle)]
extern "C" fn builtins() -> Box<Document> {
    Box::new(Document::of(json!({})))
}

#[unsafe(no_mangle)]
extern "C" fn entrypoints() -> Box<Document> {
    Box::new(Document::of(entrypoints::names().zip(0..).collect()))
}

/// Evaluates in one call, as OPA and the npm host do.
#[unsafe(no_mangle)]
unsafe extern "C" fn opa_eval(
    _reserved: u32,
    entrypoint: usize,
    data: Option<&Document>,
    input: *const u8,
    input_length: usize,
    heap_top: usize,
    format: u32,
) -> *mut u8 {
    // SAFETY: the host has written the input below `heap_top`, and keeps nothing above it.
    let input = unsafe {
        heap::rewind(heap_top);
        parse(input, input_length)
    };
    let results = evaluate(entrypoint, input, data);
    if format == AS_SET { opa_value_dump(Some(&results)) } else { opa_json_dump(Some(&results)) }
}

/// The set of results, which always has one.
fn evaluate(entrypoint: usize, input: Result<Parsed, String>, data: Option<&Document>) -> Document {
    panic::set_hook(Box::new(|panic| {
        let message = CString::new(panic.to_string()).unwrap_or_default();
        // SAFETY: the host only reads the message. If it returns, the panic goes on to a trap.
        unsafe { opa_abort(message.as_ptr()) }
    }));
    let result = entrypoints::evaluate(entrypoint, input, data.unwrap_or(&Document::default()));
    Document { is_result: true, ..Document::of(json!([{ "result": result }])) }
}

/// An evaluation that is set up call by call, as Kubewarden does.
#[derive(Default)]
struct Context<'a> {
    entrypoint: usize,
    input: Option<&'a Document>,
    data: Option<&'a Document>,
    results: Option<Box<Document>>,
}

#[unsafe(no_mangle)]
extern "C" fn opa_eval_ctx_new<'a>() -> Box<Context<'a>> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn opa_eval_ctx_set_entrypoint(context: &mut Context, entrypoint: usize) {
    context.entrypoint = entrypoint;
}

#[unsafe(no_mangle)]
extern "C" fn opa_eval_ctx_set_input<'a>(context: &mut Context<'a>, input: Option<&'a Document>) {
    context.input = input;
}

#[unsafe(no_mangle)]
extern "C" fn opa_eval_ctx_set_data<'a>(context: &mut Context<'a>, data: Option<&'a Document>) {
    context.data = data;
}

#[unsafe(no_mangle)]
extern "C" fn eval(context: &mut Context) -> i32 {
    let input = context.input.map(|input| (input.value.clone(), input.loss)).ok_or_else(|| NO_INPUT.to_owned());
    context.results = Some(Box::new(evaluate(context.entrypoint, input, context.data)));
    0
}

#[unsafe(no_mangle)]
extern "C" fn opa_eval_ctx_get_result<'a>(context: &'a Context) -> Option<&'a Document> {
    context.results.as_deref()
}
