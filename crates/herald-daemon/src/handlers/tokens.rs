//! Minting and revoking sender tokens.

use herald_api::{
    CreateToken, Done, Error, ErrorCode, ListTokens, RevokeToken, SenderToken, SenderTokens,
    TokenCreated, limits, support,
};
use herald_core::Input;
use uuid::Uuid;

use super::{Call, Handle, to_the_end};
use crate::clock;
use crate::dashboard::Access;
use crate::folder::random_secret;

impl Handle for ListTokens {
    async fn handle(self, call: Call<'_>) -> Result<SenderTokens, Error> {
        Ok(SenderTokens::new(call.shared.senders.list()))
    }
}

impl Handle for CreateToken {
    async fn handle(self, call: Call<'_>) -> Result<TokenCreated, Error> {
        let shared = call.shared.clone();
        let secret = random_secret()
            .map_err(|cause| Error::new(ErrorCode::Internal, format!("no randomness: {cause}")))?;
        let secret = support::sender_token(&secret, &self.app);
        let id = format!("t-{:08x}", Uuid::new_v4().as_fields().0);
        let mut token = SenderToken::new(&id, self.app.clone(), clock::now().wall);
        token.name = self.name;
        to_the_end(async move {
            let _turn = shared.setup_turn.lock().await;
            if shared.senders.list().len() >= limits::SENDER_TOKENS {
                let message = format!("there are {} sender tokens already", limits::SENDER_TOKENS);
                return Err(Error::new(ErrorCode::Conflict, message).with_hint("Revoke one first."));
            }
            let (digest, saved) = (Access::digest(&secret), token.clone());
            shared.engine.write(move |database| database.add_sender_token(digest, &saved)).await?;
            shared.senders.admit(digest, token);
            Ok(TokenCreated::new(id, self.app, secret))
        })
        .await
    }
}

impl Handle for RevokeToken {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        let (shared, id) = (call.shared.clone(), self.id);
        if !shared.senders.has(&id) {
            let unknown = Error::new(ErrorCode::NotFound, "no such sender token").with_field("id");
            return Err(unknown.with_hint("'herald token list' gives the ids."));
        }
        to_the_end(async move {
            let deleted = id.clone();
            shared.engine.write(move |database| database.delete_sender_token(&deleted)).await?;
            shared.senders.revoke(&id);
            shared.engine.apply(Input::TokenRevoked(id)).await.map(|_| Done::default())
        })
        .await
    }
}
