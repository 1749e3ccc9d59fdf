//! Keeps the ONNX parser inside the file.
//!
//! The parser believes every length it reads, so a damaged one would make it abort for lack of
//! memory or seek backwards for ever.

use rten_onnx::protobuf::{ErrorKind, OwnedValues, ProtobufError, ReadValue};

pub(super) struct Bounded<R> {
    pub(super) reader: R,
    pub(super) size: u64,
}

impl<R: ReadValue> Bounded<R> {
    fn with_room_for(&mut self, len: usize) -> Result<&mut R, ProtobufError> {
        if len as u64 > self.size.saturating_sub(self.reader.position()) {
            return Err(ProtobufError::new(ErrorKind::FieldLengthMismatch));
        }
        Ok(&mut self.reader)
    }
}

impl<R: ReadValue<Types = OwnedValues>> ReadValue for Bounded<R> {
    type Types = OwnedValues;

    fn read_i32(&mut self) -> Result<i32, ProtobufError> {
        self.reader.read_i32()
    }

    fn read_i64(&mut self) -> Result<i64, ProtobufError> {
        self.reader.read_i64()
    }

    fn read_varint(&mut self) -> Result<u64, ProtobufError> {
        self.reader.read_varint()
    }

    fn read_bytes(&mut self, len: usize) -> Result<Vec<u8>, ProtobufError> {
        self.with_room_for(len)?.read_bytes(len)
    }

    fn read_string(&mut self, len: usize) -> Result<String, ProtobufError> {
        self.with_room_for(len)?.read_string(len)
    }

    fn skip(&mut self, len: usize) -> Result<(), ProtobufError> {
        self.with_room_for(len)?.skip(len)
    }

    fn position(&self) -> u64 {
        self.reader.position()
    }
}
