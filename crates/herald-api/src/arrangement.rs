//! Where banners go, and which of them go together.

vocabulary! {
    /// The corner of a display at which a column of banners begins.
    Corner {
        TopRight = "topRight",
        TopLeft = "topLeft",
        BottomRight = "bottomRight",
        BottomLeft = "bottomLeft",
    }
}

vocabulary! {
    /// Which banners share a stack.
    StackingLevel {
        /// Those of one family of apps, such as `acme.ci` and `acme.billing`.
        ByApp = "byApp",
        /// Those of one app.
        ByIssuer = "byIssuer",
        /// Those of one app and one group.
        BySender = "bySender",
        Never = "never",
    }
}
