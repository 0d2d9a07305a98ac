//! Snapshots of a program's variables, for `unchoose.watch`. One is taken at each line that runs, so
//! its work is bounded: of a large value it has only a part.

mod table;

use hashbrown::HashMap;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple};

use table::{Head, Kind, Table};

/// Of one variable. A grid of 32×32 fits.
const MOST_NODES: usize = 1100;
/// Of one container.
const MOST_ITEMS: usize = 256;
/// A list of more containers than this is no grid, but most likely results. Only its last are kept.
const MOST_ROWS: usize = 32;
const LAST_ROWS: usize = 6;
const MOST_DEPTH: usize = 6;
/// An object is a level of its own and one of variables, and counts double.
const OBJECT_DEPTH: usize = 2;
/// The atoms that are known by their address are forgotten at this many.
const MOST_KNOWN: usize = 1 << 16;

type Object<'py> = Bound<'py, PyAny>;

#[pyclass(module = "unchoose._native")]
pub struct Snapshots {
    table: Table,
    /// `_watch.values.unfold`, for all but the plain containers.
    unfold: Py<PyAny>,
    /// The nodes of values that can't change. `None` stands for one that is no data.
    known: HashMap<usize, (Py<PyAny>, Option<u32>)>,
    /// Mutable values, numbered from 1 as they are first seen. Holding them keeps their addresses.
    identities: HashMap<usize, (Py<PyAny>, u32)>,
    /// The latest scope's variables: a name, a value, and their node.
    latest: Vec<(Py<PyAny>, Py<PyAny>, Option<u32>)>,
    /// The children of the nodes that are being made.
    children: Vec<u32>,
    nodes_left: usize,
    no_text: u32,
}

fn address(value: &Object) -> usize {
    value.as_ptr() as usize
}

fn is_plain_atom(value: &Object) -> bool {
    value.is_exact_instance_of::<PyInt>()
        || value.is_exact_instance_of::<PyString>()
        || value.is_exact_instance_of::<PyBool>()
        || value.is_exact_instance_of::<PyFloat>()
        || value.is_none()
}

impl Snapshots {
    fn identify(&mut self, value: &Object) -> u32 {
        let next = self.identities.len() as u32 + 1;
        let entry = self.identities.entry(address(value));
        entry.or_insert_with(|| (value.clone().unbind(), next)).1
    }

    fn finish(&mut self, kind: Kind, text: u32, number: usize, start: usize) -> u32 {
        let number = u32::try_from(number).unwrap_or(u32::MAX);
        let head = Head { kind, text, number };
        let node = self.table.node(head, &self.children[start..]);
        self.children.truncate(start);
        node
    }

    fn atom(&mut self, text: &str) -> u32 {
        let text = self.table.text(text);
        self.finish(Kind::Atom, text, 0, self.children.len())
    }

    fn remember(&mut self, value: &Object, node: Option<u32>) -> Option<u32> {
        if self.known.len() == MOST_KNOWN {
            self.known.clear();
        }
        (self.known).insert(address(value), (value.clone().unbind(), node));
        node
    }

    /// Its node, or `None` for a function, a class or a module.
    fn value(&mut self, value: &Object, depth: usize) -> PyResult<Option<u32>> {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        if let Some(&(_, node)) = self.known.get(&address(value)) {
            return Ok(node);
        }
        let node = if let Ok(list) = value.cast::<PyList>() {
            self.identify(value);
            self.list(list, self.no_text, depth)?
        } else if let Ok(tuple) = value.cast::<PyTuple>() {
            self.container(Kind::Tuple, self.no_text, tuple.iter(), tuple.len(), depth)?
        } else if let Ok(set) = value.cast::<PySet>() {
            self.identify(value);
            self.container(Kind::Set, self.no_text, set.iter(), set.len(), depth)?
        } else if let Ok(set) = value.cast::<PyFrozenSet>() {
            self.container(Kind::Set, self.no_text, set.iter(), set.len(), depth)?
        } else if let Ok(dict) = value.cast::<PyDict>() {
            self.identify(value);
            let items = dict.iter().flat_map(|(key, value)| [key, value]);
            self.container(Kind::Dict, self.no_text, items, 2 * dict.len(), depth)?
        } else {
            return self.unfolded(value, depth);
        };
        Ok(Some(node))
    }

    fn unfolded(&mut self, value: &Object, depth: usize) -> PyResult<Option<u32>> {
        let unfolded = self.unfold.bind(value.py()).call1((value,))?;
        if unfolded.is_none() {
            return Ok(self.remember(value, None));
        } else if let Ok(text) = unfolded.cast::<PyString>() {
            let node = Some(self.atom(&text.to_string_lossy()));
            return Ok(if is_plain_atom(value) {
                self.remember(value, node)
            } else {
                node
            });
        }
        self.identify(value);
        let (name, parts): (Bound<PyString>, Object) = unfolded.extract()?;
        let name = self.table.text(&name.to_string_lossy());
        match parts.cast::<PyList>() {
            Ok(list) => self.list(list, name, depth).map(Some),
            Err(_) => self
                .object(name, parts.cast()?, depth + OBJECT_DEPTH)
                .map(Some),
        }
    }

    /// Of a long list the end is kept, since that is where a search works.
    fn list(&mut self, list: &Bound<PyList>, name: u32, depth: usize) -> PyResult<u32> {
        let length = list.len();
        let has_many_rows = length > MOST_ROWS && !is_plain_atom(&list.get_item(length - 1)?);
        let most = if has_many_rows { LAST_ROWS } else { MOST_ITEMS };
        let start = self.children.len();
        self.add(list.iter().rev().take(most), 1, depth)?;
        self.children[start..].reverse();
        let hidden = length.saturating_sub(self.children.len() - start);
        Ok(self.finish(Kind::List, name, hidden, start))
    }

    fn container<'py>(
        &mut self,
        kind: Kind,
        name: u32,
        parts: impl Iterator<Item = Object<'py>>,
        length: usize,
        depth: usize,
    ) -> PyResult<u32> {
        let parts_of_an_item = if kind == Kind::Dict { 2 } else { 1 };
        let start = self.children.len();
        // Unfolding a part runs Python code, during which another thread could resize the container.
        let parts = Vec::from_iter(parts.take(parts_of_an_item * MOST_ITEMS));
        self.add(parts.into_iter(), parts_of_an_item, depth)?;
        let hidden = length.saturating_sub(self.children.len() - start) / parts_of_an_item;
        if kind == Kind::Set {
            self.children[start..].sort_unstable();
        }
        Ok(self.finish(kind, name, hidden, start))
    }

    /// Adds children while the limits allow, and stops only between whole items.
    fn add<'py>(
        &mut self,
        parts: impl Iterator<Item = Object<'py>>,
        parts_of_an_item: usize,
        depth: usize,
    ) -> PyResult<()> {
        for (number, part) in parts.enumerate() {
            let is_at_limit = self.nodes_left == 0 || depth >= MOST_DEPTH;
            if is_at_limit && number % parts_of_an_item == 0 {
                break;
            }
            let node = self.value(&part, depth + 1)?;
            let node = node.unwrap_or_else(|| self.atom("…"));
            self.children.push(node);
        }
        Ok(())
    }

    fn object(&mut self, name: u32, variables: &Bound<PyDict>, depth: usize) -> PyResult<u32> {
        let start = self.children.len();
        if depth >= MOST_DEPTH || self.nodes_left == 0 && depth > OBJECT_DEPTH {
            return Ok(self.finish(Kind::Object, name, variables.len(), start));
        }
        for (name, value) in variables {
            let variable = self.variable(&name, &value, depth)?;
            self.children.extend(variable);
        }
        Ok(self.finish(Kind::Object, name, 0, start))
    }

    fn variable(&mut self, name: &Object, value: &Object, depth: usize) -> PyResult<Option<u32>> {
        // The attributes of `self` are variables in their own right.
        if depth <= OBJECT_DEPTH {
            self.nodes_left = MOST_NODES;
        }
        let Some(node) = self.value(value, depth)? else {
            return Ok(None);
        };
        let name = self.table.text(&name.str()?.to_string_lossy());
        let identity = self.identity(value) as usize;
        self.children.push(node);
        let start = self.children.len() - 1;
        Ok(Some(self.finish(Kind::Variable, name, identity, start)))
    }
}

#[pymethods]
impl Snapshots {
    #[new]
    fn new(unfold: Py<PyAny>) -> Self {
        let mut table = Table::default();
        Self {
            no_text: table.text(""),
            table,
            unfold,
            known: HashMap::new(),
            identities: HashMap::new(),
            latest: Vec::new(),
            children: Vec::new(),
            nodes_left: 0,
        }
    }

    /// The node of some variables. With `only_rebinds`, no object has changed since the latest scope.
    fn scope(&mut self, variables: &Bound<PyDict>, only_rebinds: bool) -> PyResult<u32> {
        let earlier = std::mem::take(&mut self.latest);
        let start = self.children.len();
        for (place, (name, value)) in variables.iter().enumerate() {
            let node = match earlier.get(place) {
                Some(old) if only_rebinds && name.is(&old.0) && value.is(&old.1) => old.2,
                _ => self.variable(&name, &value, 0)?,
            };
            self.children.extend(node);
            self.latest.push((name.unbind(), value.unbind(), node));
        }
        Ok(self.finish(Kind::Object, self.no_text, 0, start))
    }

    /// The node of one value.
    fn take(&mut self, value: &Object) -> PyResult<u32> {
        self.nodes_left = MOST_NODES;
        Ok(self.value(value, 0)?.unwrap_or_else(|| self.atom("…")))
    }

    /// 0 for a value that is immutable, or has never been seen.
    fn identity(&self, value: &Object) -> u32 {
        self.identities.get(&address(value)).map_or(0, |it| it.1)
    }

    fn last_identity(&self) -> usize {
        self.identities.len()
    }

    fn node(&self, number: u32) -> PyResult<(u8, &str, u32, &[u32])> {
        let missing = || PyIndexError::new_err("there is no such node");
        let (head, text, children) = self.table.get(number).ok_or_else(missing)?;
        Ok((head.kind as u8, text, head.number, children))
    }

    fn bytes(&self) -> usize {
        self.table.bytes()
    }

    fn json(&self) -> String {
        self.table.json()
    }
}
