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

            $crate::Notification => $crate::Delivered, Spec::post("/v1/notify").for_senders();
            $crate::Dismiss => $crate::Done, Spec::post("/v1/dismiss").for_senders();
            $crate::DismissAll => $crate::Done, Spec::post("/v1/dismissAll").for_senders();
            $crate::ListBanners => $crate::Banners, Spec::get("/v1/banners");
            $crate::Snooze => $crate::Snoozed, Spec::post("/v1/snooze").for_senders();
            $crate::Unsnooze => $crate::Done, Spec::post("/v1/unsnooze").for_senders();
            $crate::Compose => $crate::Done, Spec::post("/v1/compose");
            $crate::ListStacks => $crate::Stacks, Spec::get("/v1/stacks");
            $crate::ExpandStack => $crate::Done,
                Spec::post("/v1/stacks/expand").tool(tools::EXPAND_STACK);
            $crate::WatchEvents => $crate::Event,
                Spec::get("/v1/events").replying(ReplyKind::EventStream);

            $crate::Say => $crate::Delivered, Spec::post("/v1/speak").for_senders();
            $crate::GetVoice => $crate::VoiceStatus,
                Spec::get("/v1/voice").tool(tools::VOICE_STATUS);
            $crate::InstallVoice => $crate::InstallAccepted,
                Spec::post("/v1/voice/install").tool(tools::INSTALL_VOICE);

            $crate::ListReplies => $crate::Replies,
                Spec::get("/v1/replies").for_senders().tool(tools::GET_REPLIES);
            $crate::WaitForReply => $crate::Waited, Spec::get("/v1/replies/wait").for_senders();

            $crate::Ask => $crate::Question, Spec::post("/v1/questions").for_senders();
            $crate::ListQuestions => $crate::Questions, Spec::get("/v1/questions").for_senders();
            $crate::GetQuestion => $crate::Question,
                Spec::get("/v1/questions/{id}").for_senders();
            $crate::WithdrawQuestion => $crate::Question,
                Spec::delete("/v1/questions/{id}").for_senders();
            $crate::FocusQuestion => $crate::Focused, Spec::post("/owner/focus").by(Access::Owner);

            $crate::ListSessions => $crate::Sessions, Spec::get("/v1/sessions");
            $crate::PutSession => $crate::Session, Spec::put("/v1/sessions/{id}").for_senders();
            $crate::ReportEvent => $crate::Reported,
                Spec::post("/v1/sessions/events").for_senders();
            $crate::GetPresence => $crate::Presence, Spec::get("/v1/presence");
            $crate::SetPresence => $crate::Presence, Spec::put("/v1/presence");
            $crate::GetForwarding => $crate::Forwarding, Spec::get("/v1/forwarding");
            $crate::SetForwarding => $crate::Forwarding, Spec::put("/v1/forwarding");
            $crate::ListPhones => $crate::Phones, Spec::get("/v1/phones");
            $crate::RevokePhone => $crate::Done, Spec::delete("/v1/phones/{id}");
            $crate::ListTokens => $crate::SenderTokens, Spec::get("/v1/tokens");
            $crate::CreateToken => $crate::TokenCreated, Spec::post("/v1/tokens").minting();
            $crate::RevokeToken => $crate::Done, Spec::delete("/v1/tokens/{id}");

            $crate::ListHistory => $crate::HistoryPage, Spec::get("/v1/history");
            $crate::SearchHistory => $crate::HistoryMatches, Spec::get("/v1/history/search");
            $crate::Reshow => $crate::Delivered,
                Spec::post("/v1/history/reshow").tool(tools::RESHOW_NOTIFICATION);
            $crate::DeleteRecord => $crate::Done, Spec::delete("/v1/history/item");
            $crate::ClearHistory => $crate::Done, Spec::delete("/v1/history");
            $crate::ExportHistory => $crate::Exported,
                Spec::get("/v1/history/export").tool(tools::EXPORT_HISTORY);

            $crate::App => $crate::Done, Spec::post("/v1/register").tool(tools::REGISTER_APP);
            $crate::ListApps => $crate::Apps, Spec::get("/v1/apps");
            $crate::DeleteApp => $crate::AppDeleted,
                Spec::delete("/v1/apps/{app}").with_any_ending().tool(tools::DELETE_APP);
            $crate::GetAppSettings => $crate::AppSettingsList,
                Spec::get("/v1/apps/settings").tool(tools::LIST_APPS);
            $crate::SetAppSettings => $crate::AppSettingsChanged, Spec::put("/v1/apps/settings");

            $crate::GetSettings => $crate::SettingsSheet,
                Spec::get("/v1/settings").tool(tools::GET_SETTINGS);
            $crate::SetSettings => $crate::SettingsSheet, Spec::put("/v1/settings");
            $crate::GetStacking => $crate::Stacking, Spec::get("/v1/settings/stacking");
            $crate::SetStacking => $crate::Stacking, Spec::put("/v1/settings/stacking");
            $crate::GetQuietHours => $crate::QuietHours,
                Spec::get("/v1/settings/quiet-hours").tool(tools::GET_QUIET_HOURS);
            $crate::SetQuietHours => $crate::QuietHours, Spec::put("/v1/settings/quiet-hours");

            $crate::ListManifests => $crate::Documents, Spec::get("/v1/manifests");
            $crate::GetManifest => serde_json::Value, Spec::get("/v1/manifest");
            $crate::PutManifest => $crate::ManifestSaved, Spec::put("/v1/manifest");
            $crate::DeleteManifest => $crate::Done,
                Spec::delete("/v1/manifest").tool(design_tools::DELETE_MANIFEST);

            $crate::ListTemplates => $crate::Documents, Spec::get("/v1/templates");
            $crate::GetTemplate => serde_json::Value, Spec::get("/v1/templates/item");
            $crate::PutTemplate => $crate::Done, Spec::put("/v1/templates");
            $crate::DeleteTemplate => $crate::Done, Spec::delete("/v1/templates");
            $crate::DuplicateTemplate => $crate::TemplateDuplicated,
                Spec::post("/v1/templates/duplicate").tool(design_tools::DUPLICATE_TEMPLATE);
            $crate::RenameTemplate => $crate::TemplateRenamed,
                Spec::post("/v1/templates/rename").tool(design_tools::RENAME_TEMPLATE);
            $crate::SetDefaultTemplate => $crate::DefaultTemplateSet,
                Spec::put("/v1/templates/default").tool(design_tools::SET_DEFAULT_TEMPLATE);
            $crate::SetFollowUp => $crate::FollowUpSet,
                Spec::put("/v1/templates/follow-up").tool(design_tools::SET_FOLLOW_UP);
            $crate::ValidateTemplate => $crate::TemplateValidation,
                Spec::post("/v1/templates/validate");
            $crate::ExportTemplate => $crate::TemplateExported,
                Spec::get("/v1/templates/export").tool(design_tools::EXPORT_TEMPLATE_BUNDLE);
            $crate::ImportTemplate => $crate::TemplateImported,
                Spec::post("/v1/templates/import").tool(design_tools::IMPORT_TEMPLATE_BUNDLE);

            $crate::ListAssets => $crate::Assets,
                Spec::get("/v1/assets").tool(design_tools::LIST_ASSETS);
            $crate::UploadAsset => $crate::AssetUploaded,
                Spec::post("/v1/assets").tool(design_tools::UPLOAD_ASSET);
            $crate::DeleteAsset => $crate::AssetDeleted,
                Spec::delete("/v1/assets").tool(design_tools::DELETE_ASSET);

            $crate::RenderPreview => $crate::Png,
                Spec::post("/v1/preview").replying(ReplyKind::Png);
            $crate::GetPreview => $crate::Png, Spec::get("/v1/preview").replying(ReplyKind::Png);
            $crate::RenderDesignerSnapshot => $crate::Png,
                Spec::post("/v1/designer/snapshot").replying(ReplyKind::Png);
            $crate::GetDesignerSnapshot => $crate::Png,
                Spec::get("/v1/designer/snapshot").replying(ReplyKind::Png);
            $crate::CheckRive => $crate::RiveChecked,
                Spec::post("/v1/rive/check").tool(design_tools::RIVE_CHECK);

            $crate::GetComponents => serde_json::Value, Spec::get("/v1/components");
            $crate::ListSymbols => $crate::Symbols,
                Spec::get("/v1/symbols").tool(design_tools::LIST_SYMBOLS);
            $crate::ListShortcuts => $crate::Shortcuts, Spec::get("/v1/shortcuts");
            $crate::ListScripts => $crate::Scripts, Spec::get("/v1/scripts");
            $crate::ListApprovals => $crate::Approvals,
                Spec::get("/v1/actions/approvals").tool(tools::LIST_APPROVALS);
            $crate::RevokeApproval => $crate::Done,
                Spec::delete("/v1/actions/approvals").tool(tools::REVOKE_APPROVAL);

            $crate::GetMcpStatus => $crate::McpStatus, Spec::get("/v1/mcp");
            $crate::InstallMcp => $crate::McpInstalled, Spec::post("/v1/mcp/install");

            $crate::ListWorkspaces => $crate::Workspaces,
                Spec::get("/v1/workspaces").tool(workspace_tools::LIST_WORKSPACES);
            $crate::CreateWorkspace => $crate::WorkspaceCreated,
                Spec::post("/v1/workspaces").tool(workspace_tools::CREATE_WORKSPACE);
            $crate::DeleteWorkspace => $crate::Done,
                Spec::delete("/v1/workspaces/{workspace}").tool(workspace_tools::DELETE_WORKSPACE);

            $crate::ListTools => $crate::CustomTools,
                Spec::get("/v1/workspaces/{workspace}/tools").tool(workspace_tools::LIST_TOOLS);
            $crate::GetTool => $crate::ToolFound,
                Spec::get("/v1/workspaces/{workspace}/tools/{name}")
                    .tool(workspace_tools::GET_TOOL);
            $crate::PutTool => $crate::ToolChanged,
                Spec::put("/v1/workspaces/{workspace}/tools/{name}")
                    .tool(workspace_tools::PUT_TOOL);
            $crate::DeleteTool => $crate::Done,
                Spec::delete("/v1/workspaces/{workspace}/tools/{name}")
                    .tool(workspace_tools::DELETE_TOOL);
            $crate::EnableTool => $crate::ToolChanged,
                Spec::post("/v1/workspaces/{workspace}/tools/{name}/enable")
                    .tool(workspace_tools::REQUEST_TOOL_ENABLE);
            $crate::DisableTool => $crate::ToolChanged,
                Spec::post("/v1/workspaces/{workspace}/tools/{name}/disable")
                    .tool(workspace_tools::DISABLE_TOOL);
            $crate::TestTool => $crate::ToolTested,
                Spec::post("/v1/workspaces/{workspace}/tools/{name}/test")
                    .tool(workspace_tools::TEST_TOOL);
            $crate::CallTool => $crate::CallResult,
                Spec::post("/v1/workspaces/{workspace}/tools/{name}/call")
                    .tool(workspace_tools::CALL_TOOL);
            $crate::ListOfferedTools => $crate::OfferedTools,
                Spec::get("/v1/workspaces/{workspace}/offer");
            $crate::ListAlertTemplates => $crate::AlertTemplates,
                Spec::get("/v1/alert-templates").tool(workspace_tools::LIST_ALERT_TEMPLATES);
            $crate::ImportOpenApi => $crate::OpenApiImported,
                Spec::post("/v1/workspaces/{workspace}/import/openapi")
                    .tool(workspace_tools::IMPORT_OPENAPI);

            $crate::ListGatewayKeys => $crate::GatewayKeys,
                Spec::get("/v1/workspaces/{workspace}/keys")
                    .tool(workspace_tools::LIST_GATEWAY_KEYS);
            $crate::CreateGatewayKey => $crate::GatewayKeyCreated,
                Spec::post("/v1/workspaces/{workspace}/keys").minting()
                    .tool(workspace_tools::CREATE_GATEWAY_KEY);
            $crate::RevokeGatewayKey => $crate::Done,
                Spec::delete("/v1/workspaces/{workspace}/keys/{id}")
                    .tool(workspace_tools::REVOKE_GATEWAY_KEY);
            $crate::ListAudit => $crate::AuditPage,
                Spec::get("/v1/workspaces/{workspace}/audit").tool(workspace_tools::LIST_AUDIT);
            $crate::GetToolUsage => $crate::UsageReport,
                Spec::get("/v1/workspaces/{workspace}/usage").tool(workspace_tools::TOOL_USAGE);

            $crate::ListWebhooks => $crate::Webhooks,
                Spec::get("/v1/workspaces/{workspace}/webhooks")
                    .tool(workspace_tools::LIST_WEBHOOKS);
            $crate::CreateWebhook => $crate::WebhookChanged,
                Spec::post("/v1/workspaces/{workspace}/webhooks").minting()
                    .tool(workspace_tools::CREATE_WEBHOOK);
            $crate::UpdateWebhook => $crate::WebhookChanged,
                Spec::put("/v1/workspaces/{workspace}/webhooks/{id}")
                    .tool(workspace_tools::UPDATE_WEBHOOK);
            $crate::DeleteWebhook => $crate::Done,
                Spec::delete("/v1/workspaces/{workspace}/webhooks/{id}")
                    .tool(workspace_tools::DELETE_WEBHOOK);
            $crate::ListInbox => $crate::InboxPage,
                Spec::get("/v1/workspaces/{workspace}/inbox").tool(workspace_tools::LIST_INBOX);
            $crate::MarkInboxRead => $crate::Counted,
                Spec::post("/v1/workspaces/{workspace}/inbox/read")
                    .tool(workspace_tools::MARK_INBOX_READ);
            $crate::DeleteInbox => $crate::Counted,
                Spec::delete("/v1/workspaces/{workspace}/inbox")
                    .tool(workspace_tools::DELETE_INBOX);

            $crate::GetRelayStatus => $crate::RelayStatus,
                Spec::get("/v1/relay/status").tool(relay_tools::STATUS);
            $crate::GetRelaySetup => $crate::RelaySetup, Spec::get("/v1/relay/setup");
            $crate::GetRelayUsage => $crate::RelayUsage,
                Spec::get("/v1/relay/usage").tool(relay_tools::USAGE);
            $crate::TestRelay => $crate::RelayTested,
                Spec::post("/v1/relay/test").tool(relay_tools::TEST);
            $crate::GetRelayGuide => $crate::RelayGuide,
                Spec::get("/v1/relay/token-url").tool(relay_tools::TOKEN_URL);
            $crate::SetOperatorToken => $crate::OperatorTokenStored,
                Spec::post("/v1/relay/token").tool(relay_tools::SET_TOKEN);
            $crate::DeployRelay => $crate::RelayDeployed,
                Spec::post("/v1/relay/deploy").tool(relay_tools::DEPLOY);
            $crate::PairRelay => $crate::RelayPaired,
                Spec::post("/v1/relay/pair").tool(relay_tools::PAIR);
            $crate::UnpairRelay => $crate::RelayUnpaired,
                Spec::post("/v1/relay/unpair").tool(relay_tools::UNPAIR);
            $crate::DeleteRelay => $crate::RelayDeleted,
                Spec::post("/v1/relay/delete").tool(relay_tools::DELETE);
            $crate::GetRelaySettings => $crate::RelaySettings, Spec::get("/v1/relay/settings");
            $crate::SetRelaySettings => $crate::RelaySettings, Spec::put("/v1/relay/settings");
            $crate::ListRelayZones => $crate::RelayZones,
                Spec::get("/v1/relay/zones").tool(relay_tools::ZONES);
            $crate::ListAgentKeys => $crate::AgentKeys, Spec::get("/v1/relay/keys");
            $crate::CreateAgentKey => $crate::AgentKeyCreated,
                Spec::post("/v1/relay/keys").minting().tool(relay_tools::CREATE_AGENT_KEY);
            $crate::RevokeAgentKey => $crate::AgentKeyRevoked,
                Spec::delete("/v1/relay/keys/{id}").tool(relay_tools::REVOKE_AGENT_KEY);
            $crate::ListConnectors => $crate::Connectors,
                Spec::get("/v1/relay/connectors").tool(relay_tools::LIST_CONNECTORS);
            $crate::GetRelayInstructions => $crate::RelayInstructions,
                Spec::get("/v1/relay/instructions").tool(relay_tools::INSTRUCTIONS);
            $crate::ListReplySubscriptions => $crate::ReplySubscriptions,
                Spec::get("/v1/relay/events").tool(relay_tools::EVENTS);
            $crate::RemoveReplySubscription => $crate::ReplySubscriptionRemoved,
                Spec::delete("/v1/relay/events/subscriptions/{id}")
                    .tool(relay_tools::REMOVE_SUBSCRIPTION);

            $crate::person::MintCode => $crate::person::SignInCode,
                Spec::post("/owner/code").by(Access::Owner);
            $crate::person::SignIn => $crate::person::SignedIn,
                Spec::post("/person/sign-in").by(Access::Visitor);
            $crate::person::ListBrowsers => $crate::person::Browsers,
                Spec::personal("/person/browsers");
            $crate::person::RevokeBrowser => $crate::Done,
                Spec::personal("/person/browsers/revoke");
            $crate::person::AwaitChange => $crate::person::Pulse, Spec::personal("/person/change");

            $crate::person::ListLive => $crate::person::Live, Spec::personal("/person/live");
            $crate::person::PressBanner => $crate::person::Pressed, Spec::personal("/person/press");
            $crate::person::ClearBanners => $crate::Done, Spec::personal("/person/clear");
            $crate::person::OpenSession => $crate::Done, Spec::personal("/person/session/open");

            $crate::person::BrowseHistory => $crate::person::HistoryRows,
                Spec::personal("/person/history");
            $crate::person::CountRecords => $crate::person::RecordCounts,
                Spec::personal("/person/history/counts");
            $crate::person::GetRecord => $crate::Record, Spec::personal("/person/record");
            $crate::person::Replay => $crate::Done, Spec::personal("/person/record/replay");
            $crate::person::PlayReply => $crate::Done, Spec::personal("/person/record/reply");
            $crate::person::DrawRecord => $crate::Png,
                Spec::personal("/person/record/draw").replying(ReplyKind::Png);

            $crate::person::ListAppFaces => $crate::person::AppFaces,
                Spec::personal("/person/apps");
            $crate::person::GetPicture => $crate::Png,
                Spec::personal("/person/picture").replying(ReplyKind::Png);
            $crate::person::ChooseIcon => $crate::Done, Spec::personal("/person/icon");
            $crate::person::ListCode => $crate::person::CodeInventory,
                Spec::personal("/person/code");
            $crate::person::Approve => $crate::Done, Spec::personal("/person/approve");
            $crate::person::ReviewTool => $crate::person::ToolReview,
                Spec::personal("/person/tool/review");
            $crate::person::RuleOnTool => $crate::Done, Spec::personal("/person/tool/rule");

            $crate::person::ListConsents => $crate::person::Consents,
                Spec::personal("/person/relay/consents");
            $crate::person::DecideConsent => $crate::Done, Spec::personal("/person/relay/consent");
            $crate::person::RevealPairingSecret => $crate::person::PairingSecret,
                Spec::personal("/person/relay/secret");
            $crate::person::Reconnect => $crate::Done, Spec::personal("/person/relay/reconnect");
            $crate::person::ForgetPairing => $crate::Done, Spec::personal("/person/relay/forget");
            $crate::person::RemoveDesktop => $crate::Done, Spec::personal("/person/relay/desktop");

            $crate::person::InvitePhone => $crate::person::PhoneLink,
                Spec::post("/owner/phone").by(Access::Owner);
            $crate::person::CancelPhoneLink => $crate::Done, Spec::personal("/person/phone/cancel");
            $crate::person::GetPhonePairing => $crate::person::PhonePairing,
                Spec::personal("/person/phone");
            $crate::person::DecidePhone => $crate::Done, Spec::personal("/person/phone/decide");

            $crate::person::DescribeIssuer => $crate::person::Issuer,
                Spec::personal("/person/issuer");
            $crate::person::OpenDraft => $crate::person::Opened,
                Spec::personal("/person/draft/open");
            $crate::person::SaveDraft => $crate::person::Opened,
                Spec::personal("/person/draft/save");
            $crate::person::DrawDraft => $crate::Png,
                Spec::personal("/person/draft/draw").replying(ReplyKind::Png);
            $crate::person::RehearseDraft => $crate::person::Rehearsed,
                Spec::personal("/person/draft/rehearse");
            $crate::person::TestDraft => $crate::Delivered, Spec::personal("/person/draft/test");
            $crate::person::InspectBundle => $crate::person::BundleContents,
                Spec::personal("/person/bundle");

            $crate::person::DescribeMachine => $crate::person::Machine,
                Spec::personal("/person/machine");
            $crate::person::Reveal => $crate::Done, Spec::personal("/person/reveal");
            $crate::person::PlaySound => $crate::Done, Spec::personal("/person/sound");
            $crate::person::TryVoice => $crate::Done, Spec::personal("/person/voice");
            $crate::person::ListApplications => $crate::person::Applications,
                Spec::personal("/person/applications");
            $crate::person::TestMcp => $crate::person::McpTested,
                Spec::personal("/person/mcp/test");

            $crate::GetOutputs => $crate::Outputs, Spec::get("/v1/outputs");
        }
    };
}
