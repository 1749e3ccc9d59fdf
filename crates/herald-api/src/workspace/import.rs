//! Making tools from an OpenAPI document.

use std::time::Duration;

use serde_json::Value;

use super::{SecretValues, WorkspaceId};
use crate::operation::Request;
use crate::{Error, limits};

messages! {
    /// Makes one draft tool for each chosen operation of an OpenAPI 3 document, JSON or YAML.
    ImportOpenApi {
        #[serde(default)]
        workspace: WorkspaceId,
        ..
        /// The document, as text or as an object.
        #[schemars(extend("type" = ["string", "object"], "examples" = [{"openapi": "3.1.0"}]))]
        spec: Option<Value>,
        /// Or a file that holds it, of up to 64 MB.
        path: Option<String>,
        /// Each an `operationId` or `METHOD /path`. Default: all that are supported and not
        /// deprecated.
        operations: Option<Vec<String>>,
        /// Chooses the operations that have any of these tags.
        tags: Option<Vec<String>>,
        /// In place of the document's own servers.
        #[serde(rename = "baseURL")]
        base_url: Option<String>,
        /// Starts each tool's name.
        prefix: Option<String>,
        /// Choosing more than this makes nothing. Default: 25; at most 200.
        max_operations: Option<usize>,
        /// List the operations, and make nothing.
        dry_run: Option<bool>,
        /// For a server on this machine or its network.
        allow_private: Option<bool>,
        /// Values for the document's security schemes, by secret name.
        secrets: Option<SecretValues>,
    }

    #[derive(Default)]
    OpenApiImported {
        ..
        /// All of them for a dry run; otherwise those that were chosen.
        operations: Vec<ApiOperation>,
        /// The names of the new tools.
        created: Vec<String>,
        skipped: Vec<SkippedOperation>,
        warnings: Vec<String>,
        /// The secrets that the new tools need, and that have no value yet.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        unset_secrets: Vec<String>,
    }

    ApiOperation {
        /// Its `operationId`, or else `METHOD /path`.
        id: String,
        method: String,
        path: String,
        /// Of its tool.
        name: String,
        supported: bool,
        ..
        /// Why it is not supported.
        reason: Option<String>,
        summary: Option<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        tags: Vec<String>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        deprecated: bool,
    }

    SkippedOperation {
        id: String,
        reason: String,
    }
}

impl Request for ImportOpenApi {
    const LARGEST_BODY: usize = limits::OPENAPI_DOCUMENT;

    fn admit(mut self) -> Result<Self, Error> {
        for text in [&mut self.path, &mut self.base_url, &mut self.prefix] {
            text.take_if(|text| text.trim().is_empty());
        }
        if self.spec.is_some() == self.path.is_some() {
            return Err(Error::worded("spec", "give either spec or path"));
        }
        if self.max_operations.is_some_and(|most| !(1..=limits::TOOLS).contains(&most)) {
            return Err(Error::invalid(
                "maxOperations",
                format!("expected 1 to {}", limits::TOOLS),
            ));
        }
        Ok(self)
    }

    fn wait(&self) -> Duration {
        Duration::from_mins(1)
    }

    fn paths(&mut self) -> Vec<&mut String> {
        self.path.iter_mut().collect()
    }
}
