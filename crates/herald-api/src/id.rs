//! Names chosen by senders. They have no character rules, so none is ever used as a file name.

/// Declares an id that travels as bare text.
macro_rules! text_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(transparent)]
        #[schemars(inline)]
        pub struct $name(String);

        impl $name {
            /// The id as text.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text)
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.to_owned())
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str(&self.0)
            }
        }
    };
}

text_id! {
    /// A sender, such as `acme.ci`.
    #[derive(Default)]
    AppId
}

text_id! {
    /// Names a notification or question within its app.
    #[derive(Default)]
    NotificationId
}

/// Declares a request that names one notification and nothing else.
macro_rules! about_one_notification {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[derive(schemars::JsonSchema)]
        #[non_exhaustive]
        pub struct $name {
            // The defaults make an absent key read as an empty one, which `admit` then names.
            #[serde(default)]
            #[schemars(!default)]
            pub app: $crate::AppId,
            #[serde(default)]
            #[schemars(!default)]
            pub id: $crate::NotificationId,
        }

        impl $name {
            pub fn new(app: impl Into<$crate::AppId>, id: impl Into<$crate::NotificationId>) -> Self {
                Self { app: app.into(), id: id.into() }
            }
        }

        impl $crate::operation::Request for $name {
            fn admit(self) -> Result<Self, $crate::Error> {
                $crate::limits::require_identity(&self.app, &self.id).map(|()| self)
            }
        }
    };
}
