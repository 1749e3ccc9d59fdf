//! One ONNX file, whose every failure is an error that names it.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use rten::{Model, RunError, Value, ValueOrView};
use rten_tensor::prelude::*;

use super::Error;

/// The runtime trusts a graph's shapes, so it can panic on a file that parses but is damaged.
const DAMAGED: &str = "the file is damaged";

pub(super) struct Network {
    file: PathBuf,
    model: Model,
}

impl Network {
    /// Looks for `output`, because even an empty file parses as a model.
    pub(super) fn load(file: &Path, output: &str) -> Result<Self, Error> {
        // The runtime would report a missing file as an "external data error".
        File::open(file).map_err(|cause| Error::load(file, cause))?;
        let model = catch_unwind(|| Model::load_file(file))
            .map_err(|_| Error::load(file, DAMAGED))?
            .map_err(|cause| Error::load(file, cause))?;
        model.node_id(output).map_err(|_| Error::load(file, DAMAGED))?;
        Ok(Self { file: file.to_owned(), model })
    }

    /// One value for each of `outputs`, in order.
    pub(super) fn run(
        &self,
        inputs: Vec<(&str, ValueOrView)>,
        outputs: &[&str],
    ) -> Result<Vec<Value>, Error> {
        let run = || {
            let node = |name| self.model.node_id(name);
            let inputs = inputs.into_iter().map(|(name, value)| Ok((node(name)?, value)));
            let inputs = inputs.collect::<Result<_, RunError>>()?;
            let outputs = outputs.iter().map(|name| node(name)).collect::<Result<Vec<_>, _>>()?;
            self.model.run(inputs, &outputs, None)
        };
        catch_unwind(AssertUnwindSafe(run))
            .map_err(|_| self.failure(DAMAGED))?
            .map_err(|cause| self.failure(cause))
    }

    /// Refuses what damaged weights produce, which would otherwise be decoded as words.
    pub(super) fn numbers(&self, output: &Value) -> Result<Vec<f32>, Error> {
        let numbers = output.as_tensor_view::<f32>().map(|tensor| tensor.to_vec());
        numbers
            .filter(|numbers| numbers.iter().all(|number| number.is_finite()))
            .ok_or_else(|| self.failure(DAMAGED))
    }

    pub(super) fn failure(&self, cause: impl ToString) -> Error {
        Error::Run { file: self.file.clone(), cause: cause.to_string() }
    }
}
