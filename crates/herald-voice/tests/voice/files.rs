//! Model and voice files that are missing, damaged or not quite the usual ones.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use herald_voice::kokoro::Voices;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use rten_onnx::onnx::{GraphProto, ModelProto, OperatorSetIdProto};
use rten_onnx::protobuf::varint::{MAX_VARINT_LEN, encode_varint};
use serde_json::json;
use tempfile::NamedTempFile;

use crate::program::{assert_refused, run};
use crate::worker::{Worker, model, voices};

const VOICE_HEADER: &str = "{'descr': '<f4', 'fortran_order': False, 'shape': (510, 1, 256), }\n";

fn file(content: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, content).unwrap();
    file
}

/// What `numpy.savez_compressed` writes for one array of zeros.
fn archive(name: &str, header: &str) -> Vec<u8> {
    let length = (header.len() as u16).to_le_bytes();
    let npy = [b"\x93NUMPY\x01\x00", &length[..], header.as_bytes(), &[0; 510 * 256 * 4]].concat();
    let mut archive = ZipArchiveWriter::new(Vec::new());
    let entry = archive.new_file(name).compression_method(CompressionMethod::DEFLATE);
    let (mut entry, checksum) = entry.start().unwrap();
    let mut content = checksum.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
    content.write_all(&npy).unwrap();
    let (deflater, descriptor) = content.finish().unwrap();
    deflater.finish().unwrap();
    entry.finish(descriptor).unwrap();
    archive.finish().unwrap()
}

fn one_voice() -> Vec<u8> {
    archive("af_zero.npy", VOICE_HEADER)
}

fn edited_model(edit: impl FnOnce(&mut GraphProto)) -> NamedTempFile {
    let mut model = ModelProto::parse_file(File::open(model()).unwrap()).unwrap();
    edit(model.graph.as_mut().unwrap());
    let file = NamedTempFile::new().unwrap();
    model.write_file(file.reopen().unwrap()).unwrap();
    file
}

/// The last layer's bias is added to the logarithm of the loudness.
fn model_with_last_bias(value: f32) -> NamedTempFile {
    edited_model(|graph| {
        let name = Some("decoder.decoder.generator.conv_post.bias");
        let bias = graph.initializer.iter_mut().find(|tensor| tensor.name.as_deref() == name);
        bias.unwrap().raw_data = Some(value.to_le_bytes().repeat(22).into());
    })
}

#[track_caller]
fn assert_unusable(model: &Path, voices: &Path, cause: &str) {
    for command in ["speak", "check"] {
        assert_refused(run(command, &[model, voices], b""), cause);
    }
}

#[test]
fn a_missing_file_is_named() {
    let (folder, voices) = (tempfile::tempdir().unwrap(), file(&one_voice()));
    let missing = folder.path().join("missing");
    assert_unusable(&missing, voices.path(), "missing as Kokoro's model: there is no such file");
    assert_unusable(&missing, &missing, "missing as Kokoro's voices: there is no such file");
    assert_unusable(folder.path(), voices.path(), "there is no such file");
}

#[test]
fn a_file_that_is_not_a_model_is_refused() {
    let voices = file(&one_voice());
    let field =
        |tag: u8, length: u64| [&[tag], encode_varint(length, &mut [0; MAX_VARINT_LEN])].concat();
    let enormous_name = field(0x12, 1 << 50);
    let skip_to_the_start = field(0x32, -11_i64 as u64);
    let page = b"<html>Not found</html>";
    for content in [&b""[..], page, &enormous_name, &skip_to_the_start, &one_voice()] {
        assert_unusable(file(content).path(), voices.path(), "damaged or not an ONNX file");
    }
}

#[test]
fn another_model_is_refused() {
    let graph = Some(GraphProto::default());
    let opset_import = vec![OperatorSetIdProto { domain: None, version: Some(20) }];
    let other = ModelProto { ir_version: Some(9), graph, opset_import, ..ModelProto::default() };
    let (other, voices) = (file(&other.write_buf().unwrap()), file(&one_voice()));
    assert_unusable(other.path(), voices.path(), "it is not Kokoro 1.0");
}

#[test]
fn voices_may_be_compressed() {
    let voices = Voices::load(file(&one_voice()).path()).unwrap();
    assert_eq!(voices.names().collect::<Vec<_>>(), ["af_zero"]);
}

#[test]
fn damaged_voices_are_refused() {
    let whole = one_voice();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 0x55;
    let cases = [
        (Vec::new(), "not a NumPy archive"),
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (flipped, "'af_zero' is damaged"),
        (archive("notes.txt", VOICE_HEADER), "it holds no voice"),
        (archive("ints.npy", &VOICE_HEADER.replace("f4", "i4")), "not a voice"),
    ];
    for (content, cause) in cases {
        assert_unusable(Path::new("unread.onnx"), file(&content).path(), cause);
    }
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn an_interrupted_download_is_refused() {
    let whole = fs::read(model()).unwrap();
    for length in [1_000, whole.len() / 2, whole.len() - 100] {
        assert_unusable(file(&whole[..length]).path(), &voices(), "cut short");
    }
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn the_check_passes_the_model_under_any_node_names() {
    let renamed = edited_model(|graph| {
        let wires = graph.node.iter_mut().flat_map(|node| [&mut node.input, &mut node.output]);
        let values = graph.input.iter_mut().chain(&mut graph.value_info);
        let names = (wires.flatten())
            .chain(values.filter_map(|value| value.name.as_mut()))
            .chain(graph.initializer.iter_mut().filter_map(|tensor| tensor.name.as_mut()));
        for name in names {
            *name = name.replace('/', ":").replace("input_ids", "tokens");
        }
    });
    for model in [&model(), renamed.path()] {
        assert_eq!(run("check", &[model, &voices()], b""), Ok(json!({"done": true})));
    }
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn the_check_fails_a_model_that_is_silent_or_deafening() {
    for bias in [-10.0, 10.0] {
        let model = model_with_last_bias(bias);
        assert_refused(run("check", &[model.path(), &voices()], b""), "does not speak");
    }
}

#[test]
#[ignore = "needs the models; scripts/test --all runs it"]
fn output_that_is_not_a_number_fails_only_the_request() {
    let model = model_with_last_bias(f32::NAN);
    let mut worker = Worker::start(model.path());
    for _ in 0..2 {
        assert_refused(worker.say(json!({"text": "Hi."})), "not a number");
    }
}
