//! Templates while the Designer has them open.

use serde_json::Value;

use crate::operation::Request;
use crate::{AppId, Appearance, Button, Document, Error, Fields, SampleOutcome};

wire! {
    /// What an app gives a template to work with.
    DescribeIssuer {
        app: AppId,
    }

    Issuer {
        manifest: Option<Value>,
        /// The names of its listed templates, in order.
        templates: Vec<String>,
        /// Of the standard fields, and of those that its manifest declares.
        samples: Fields,
        /// The fields of its latest notifications, each with its newest value.
        seen: Fields,
        /// Those of the newest notification that had any.
        seen_buttons: Vec<Button>,
    }

    /// A saved or built-in template.
    OpenDraft {
        app: AppId,
        name: String,
    }

    Opened {
        stored: Value,
        /// The same, with a grid even if the stored one is of version 1.
        editable: Value,
    }

    /// Unlike a plain save, it overwrites no template but the one that was opened.
    SaveDraft {
        template: Document,
        /// The name that it was opened under, unless it is new.
        opened_as: Option<String>,
    }

    /// A draft, and the data to try it with.
    Trial {
        template: Document,
        /// The app's newest notification if it has one, rather than a sample of every field that is read.
        uses_last: bool,
        /// The fields to do without.
        absent: Vec<String>,
    }

    DrawDraft {
        trial: Trial,
        appearance: Appearance,
        /// Pixels per point: 1 to 3.
        scale: f32,
        /// Asks for its first seconds, as an animated PNG.
        #[serde(default)]
        in_motion: bool,
    }

    /// Tells what the data does to the draft, and draws nothing.
    RehearseDraft {
        trial: Trial,
    }

    Rehearsed {
        fields: Fields,
        outcome: SampleOutcome,
    }

    /// Delivers the draft as a real banner.
    TestDraft {
        trial: Trial,
    }

    /// Reads a bundle, and imports nothing.
    InspectBundle {
        base64: String,
    }

    BundleContents {
        app: AppId,
        name: String,
        animations: Vec<String>,
    }
}

impl Request for DescribeIssuer {}
impl Request for OpenDraft {}
impl Request for SaveDraft {}
impl Request for RehearseDraft {}
impl Request for TestDraft {}
impl Request for InspectBundle {}

impl Request for DrawDraft {
    fn admit(self) -> Result<Self, Error> {
        let fits = (1.0..=3.0).contains(&self.scale);
        if fits { Ok(self) } else { Err(Error::invalid("scale", "expected 1 to 3")) }
    }
}
