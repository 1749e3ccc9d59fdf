//! Every operation, declared once.

/// Calls the macro `$each` with one row per operation: `Request => Reply, spec;`.
///
/// The router, the MCP tool list and the OpenAPI document are built this way, so a row without a
/// handler does not compile.
#[doc(hidden)]
#[macro_export]
macro_rules! operations {
    ($each:ident) => {
        $each! {
            $crate::GetHealth => $crate::Health, Spec::get("/v1/health").by(Access::Anyone);
            $crate::GetOpenApi => serde_json::Value, Spec::get("/v1/openapi.json");
            $crate::ListApps => $crate::Apps, Spec::get("/v1/apps");

            $crate::Notification => $crate::Delivered, Spec::post("/v1/notify");
            $crate::Dismiss => $crate::Done, Spec::post("/v1/dismiss");
            $crate::DismissAll => $crate::Done, Spec::post("/v1/dismissAll");
            $crate::ListBanners => $crate::Banners, Spec::get("/v1/banners");
            $crate::ListHistory => $crate::HistoryPage, Spec::get("/v1/history");
            $crate::WatchEvents => $crate::Event,
                Spec::get("/v1/events").replying(ReplyKind::EventStream);

            $crate::ListReplies => $crate::Replies,
                Spec::get("/v1/replies").tool(tools::GET_REPLIES);
            $crate::WaitForReply => $crate::Waited, Spec::get("/v1/replies/wait");

            $crate::Ask => $crate::Question, Spec::post("/v1/questions");
            $crate::ListQuestions => $crate::Questions, Spec::get("/v1/questions");
            $crate::GetQuestion => $crate::Question, Spec::get("/v1/questions/{id}");
            $crate::WithdrawQuestion => $crate::Question, Spec::delete("/v1/questions/{id}");
            $crate::FocusQuestion => $crate::Focused, Spec::post("/owner/focus").by(Access::Owner);
        }
    };
}
