//! Takes an ONNX file apart: weights for the generator, and a smaller graph for rten.
//!
//! Exports of one model name their nodes differently but keep the names of its parameters, so
//! things are found by those and by following the graph.

mod bounded;

use std::collections::HashSet;
use std::fs::File;

use rten::{Model, ModelOptions};
use rten_onnx::onnx::{
    DataLocation, DataType, GraphProto, ModelProto, NodeProto, StringStringEntryProto, TensorProto,
    ValueInfoProto,
};
use rten_onnx::protobuf::{DecodeMessage, ValueReader};
use rten_tensor::NdTensor;

use self::bounded::Bounded;
use super::error::Flaw;

pub(super) struct Onnx {
    header: ModelProto,
    graph: GraphProto,
}

impl Onnx {
    pub(super) fn read(file: File) -> Result<Self, Flaw> {
        let size = file.metadata().map_err(Flaw::new)?.len();
        let unreadable = || Flaw::new("it is cut short, damaged or not an ONNX file");
        let reader = Bounded { reader: ValueReader::from_file(file), size };
        let mut header = ModelProto::decode(reader).map_err(|_| unreadable())?;
        // The parser accepts a file that ends between two fields. The operator sets come last.
        let is_whole = !header.opset_import.is_empty();
        let graph = header.graph.take().filter(|_| is_whole).ok_or_else(unreadable)?;
        Ok(Self { header, graph })
    }

    /// Moves a parameter out, so that its memory is free for the next.
    pub(super) fn take<const N: usize>(
        &mut self,
        name: &str,
        shape: [usize; N],
    ) -> Result<NdTensor<f32, N>, Flaw> {
        let tensors = &mut self.graph.initializer;
        let index = tensors.iter().position(|tensor| tensor.name.as_deref() == Some(name));
        let tensor = tensors.swap_remove(index.ok_or_else(|| lacks(name))?);
        let misshapen = || Flaw::new(format!("its {name} is not {shape:?} 32-bit floats"));
        if tensor.data_type != Some(DataType::FLOAT) || tensor.dims != shape.map(|n| n as i64) {
            return Err(misshapen());
        }
        let values = tensor.raw_data.map_or(tensor.float_data, |bytes| floats(&bytes.borrow()));
        NdTensor::try_from_data(shape, values).map_err(|_| misshapen())
    }

    /// The names of the signal and the weights that enter the convolution with this bias. Its
    /// weights were computed during the export, and so have no name of their own.
    pub(super) fn operands_beside(&self, bias: &str) -> Result<[String; 2], Flaw> {
        let operands = self.graph.node.iter().find_map(|node| match &node.input[..] {
            [signal, weights, last] if last == bias => Some([signal.clone(), weights.clone()]),
            _ => None,
        });
        operands.ok_or_else(|| lacks(bias))
    }

    /// The name of the result of the first node of this type.
    pub(super) fn result_of(&self, operator: &str) -> Result<String, Flaw> {
        let node = self.graph.node.iter().find(|node| node.op_type.as_deref() == Some(operator));
        node.and_then(|node| node.output.first().cloned()).ok_or_else(|| lacks(operator))
    }

    /// The part of the graph that computes `outputs`, ready to run.
    pub(super) fn into_model(self, outputs: &[String]) -> Result<Model, Flaw> {
        let Self { header, mut graph } = self;
        prune(&mut graph, outputs);
        let mut options = ModelOptions::with_all_ops();
        for (index, tensor) in graph.initializer.iter_mut().enumerate() {
            hand_over(tensor, &format!("{index}.data"), &mut options);
        }
        let bytes = ModelProto { graph: Some(graph), ..header }.write_buf().map_err(Flaw::new)?;
        let unusable = |cause| Flaw::new(format!("its graph is damaged or unsupported ({cause})"));
        options.load(bytes).map_err(unusable)
    }
}

pub(super) fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

fn lacks(part: &str) -> Flaw {
    Flaw::new(format!("it has no {part}, so it is not Kokoro 1.0 in 32-bit floats"))
}

fn prune(graph: &mut GraphProto, outputs: &[String]) {
    let mut needed: HashSet<String> = outputs.iter().cloned().collect();
    let is_needed = |node: &NodeProto| {
        let is_needed = node.output.iter().any(|name| needed.contains(name));
        if is_needed {
            needed.extend(node.input.iter().filter(|name| !name.is_empty()).cloned());
        }
        is_needed
    };
    // A node comes after those it depends on, so one pass from the end finds them all.
    graph.node.reverse();
    graph.node.retain(is_needed);
    graph.node.reverse();

    let is_needed = |name: &Option<String>| name.as_ref().is_some_and(|name| needed.contains(name));
    graph.initializer.retain(|tensor| is_needed(&tensor.name));
    graph.value_info.retain(|value| is_needed(&value.name));
    let output = |name: &String| ValueInfoProto { name: Some(name.clone()), r#type: None };
    graph.output = outputs.iter().map(output).collect();
}

/// Gives rten the tensor's bytes as an "external file" in memory. Writing them into the pruned
/// model and parsing them again would double the peak memory.
fn hand_over(tensor: &mut TensorProto, location: &str, options: &mut ModelOptions) {
    let is_float = tensor.data_type == Some(DataType::FLOAT);
    let Some(bytes) = tensor.raw_data.take_if(|bytes| is_float && !bytes.borrow().is_empty())
    else {
        return;
    };
    let bytes = bytes.into_inner();
    let entries = [("location", location), ("offset", "0"), ("length", &bytes.len().to_string())];
    let entry = |(key, value): (&str, &str)| StringStringEntryProto {
        key: Some(key.to_owned()),
        value: Some(value.to_owned()),
    };
    tensor.external_data = entries.map(entry).into();
    tensor.data_location = Some(DataLocation::EXTERNAL);
    options.external_data(location, bytes);
}
