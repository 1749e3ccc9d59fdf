//! An icon, with its colours and its motion.

use serde::de::{self, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use serde_with::skip_serializing_none;

use super::Binding;

/// Written as its name alone, or as an object.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "camelCase")]
pub struct Symbol {
    /// As SF Symbols or Lucide has it.
    pub name: Binding,
    pub weight: Option<SymbolWeight>,
    pub scale: Option<SymbolScale>,
    pub placement: Option<SymbolPlacement>,
    pub rendering_mode: Option<RenderingMode>,
    /// Colours, or tokens that yield one.
    pub colors: Option<Vec<Binding>>,
    pub variable_value: Option<VariableValue>,
    pub effect: Option<SymbolEffect>,
}

impl From<&str> for Symbol {
    fn from(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl Serialize for Symbol {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if *self == Self::from(self.name.as_str()) {
            return self.name.serialize(serializer);
        }
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Symbol {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(name) => Ok(name.as_str().into()),
            object => Self::deserialize(object.into_deserializer()).map_err(de::Error::custom),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum VariableValue {
    Number(f32),
    Bound(Binding),
}

#[skip_serializing_none]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SymbolEffect {
    pub kind: EffectKind,
    pub trigger: Option<EffectTrigger>,
    pub speed: Option<f32>,
    pub cumulative: Option<bool>,
    pub reversing: Option<bool>,
}

keywords! {
    SymbolWeight {
        UltraLight = "ultraLight",
        Thin = "thin",
        Light = "light",
        Regular = "regular",
        Medium = "medium",
        Semibold = "semibold",
        Bold = "bold",
        Heavy = "heavy",
        Black = "black",
    }
}

keywords! {
    SymbolScale {
        Small = "small",
        Medium = "medium",
        Large = "large",
    }
}

keywords! {
    SymbolPlacement {
        Leading = "leading",
        Trailing = "trailing",
        /// The label becomes the tooltip.
        Only = "only",
    }
}

keywords! {
    RenderingMode {
        Monochrome = "monochrome",
        Hierarchical = "hierarchical",
        Palette = "palette",
        Multicolor = "multicolor",
    }
}

keywords! {
    EffectKind {
        Bounce = "bounce",
        Pulse = "pulse",
        VariableColor = "variableColor",
        Scale = "scale",
        Appear = "appear",
        Disappear = "disappear",
        Replace = "replace",
    }
}

keywords! {
    EffectTrigger {
        OnAppear = "onAppear",
        OnChange = "onChange",
        OnHover = "onHover",
        Repeating = "repeating",
    }
}
