//! Templates name icons as SF Symbols does; Lucide draws them.

use herald_api::fields::Fields;
use herald_api::template::Symbol;
use lucide_icons::Icon;

/// The icon for a template's symbol, if its name is known.
pub(crate) fn resolve(symbol: &Symbol, fields: &Fields) -> Option<Icon> {
    let name = symbol.name.fill(fields)?;
    // Lucide has outlines only.
    Some(match name.strip_suffix(".fill").unwrap_or(&name) {
        "bell" => Icon::Bell,
        "bolt" | "bolt.circle" => Icon::Zap,
        "checkmark" => Icon::Check,
        "cloud" => Icon::Cloud,
        "exclamationmark.triangle" => Icon::TriangleAlert,
        "message" | "message.circle" => Icon::MessageCircle,
        "questionmark.circle" => Icon::CircleQuestionMark,
        "sparkles" => Icon::Sparkles,
        "terminal" => Icon::Terminal,
        "xmark" => Icon::X,
        _ => return None,
    })
}
