//! Structs that travel as JSON, and that a later release may add to.

/// Declares supported structs. `new` takes the fields before the `..`. Those after it start at
/// their defaults and may be absent on the wire, so new fields go there.
macro_rules! messages {
    ($(
        $(#[$meta:meta])*
        $name:ident {
            $($(#[$given_meta:meta])* $given:ident: $given_type:ty,)*
            $(.. $($(#[$rest_meta:meta])* $rest:ident: $rest_type:ty,)*)?
        }
    )*) => {$(
        #[serde_with::skip_serializing_none]
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[derive(schemars::JsonSchema)]
        #[serde(rename_all = "camelCase")]
        $(#[$meta])*
        #[non_exhaustive]
        pub struct $name {
            $($(#[$given_meta])* pub $given: $given_type,)*
            $($($(#[$rest_meta])* #[serde(default)] pub $rest: $rest_type,)*)?
        }

        impl $name {
            pub fn new($($given: impl Into<$given_type>),*) -> Self {
                Self { $($given: $given.into(),)* $($($rest: Default::default(),)*)? }
            }
        }
    )*};
}
