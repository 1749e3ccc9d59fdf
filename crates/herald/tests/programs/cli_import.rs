//! `herald tool import`.

use std::fs;

use serde_json::json;

use crate::cli_management::{on_terminal, run};
use crate::outcome::Outcome;
use crate::support::Herald;
use crate::support::mock::Mock;
use crate::values::each;

const PETS: &str = r#"
openapi: 3.1.0
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key}
paths:
  /health:
    get: {operationId: health}
  /pets:
    get: {operationId: listPets, tags: [pets], security: [key: []]}
    post: {operationId: addPet, tags: ["pets", "\e[2Jnew"], security: [key: []]}
  /photos:
    post:
      operationId: upload
      requestBody: {required: true, content: {multipart/form-data: {}}}
"#;

/// With the words that import the document for the mock.
fn with_document() -> (Herald, Mock, String) {
    let (herald, mock) = (Herald::started(), Mock::answering(json!([])));
    fs::write(herald.home().join("pets.yaml"), PETS).unwrap();
    let import = format!("tool import pets.yaml --allow-private --base-url {}", mock.origin);
    (herald, mock, import)
}

#[test]
fn following_an_imports_advice_leads_to_working_tools() {
    let (mut herald, mock, import) = with_document();
    let shown = on_terminal(&herald, &import);
    for part in [
        "REQUEST      CREATED\nGET /health  health\nGET /pets    list_pets\nPOST /pets   add_pet\n",
        "SKIPPED  WHY\nupload   ",
        "'herald tool put add_pet --secret key'",
        "'herald tool enable health --batch'",
    ] {
        assert!(shown.contains(part), "{shown}");
    }
    herald.set_env("KEY", "pet-key");
    run(&herald, "tool put add_pet --secret-env key=KEY");
    Outcome::of(&herald, "tool enable health --batch").expect(0, "tools (3) is held for approval");
    herald.allow_tool("list_pets");
    run(&herald, "tool call list_pets");
    assert_eq!(mock.requests()[0].header("x-key"), Some("pet-key"));
}

#[test]
fn a_dry_run_lists_the_operations_and_makes_nothing() {
    let (herald, _mock, import) = with_document();
    let shown = on_terminal(&herald, &format!("{import} --dry-run"));
    assert!(shown.contains("add_pet    POST /pets   pets,  [2Jnew  addPet\n"), "{shown}");
    assert!(shown.contains("multipart/form-data") && shown.contains("nothing was made"), "{shown}");
    assert!(on_terminal(&herald, "tool import pets.yaml --dry-run").contains("give --base-url"));
    assert_eq!(run(&herald, "tool list")["tools"], json!([]));
}

#[test]
fn operations_are_chosen_from_standard_input_and_never_made_twice() {
    let (herald, _mock, import) = with_document();
    let import = import.replace("pets.yaml", "- --prefix shop");
    let document = format!("\u{feff}{}", PETS.replace('\n', "\r\n"));
    let choose = |flags: &str| {
        Outcome::with_input(&herald, &format!("{import} {flags}"), &document).expect(0, "")
    };
    let first = choose("--operation health --operation listPets");
    assert_eq!(first["created"], json!(["shop_health", "shop_list_pets"]));
    let second = choose("--tag pets");
    assert_eq!(second["created"], json!(["shop_add_pet"]));
    assert_eq!(each(&second["skipped"], "id"), ["listPets"]);
}

#[test]
fn refusals_name_the_flag() {
    let (herald, _mock, import) = with_document();
    let refusal = |words: &str| Outcome::of(&herald, words).expect(1, "");
    let too_many = refusal(&format!("{import} --max-operations 2"));
    assert_eq!(too_many["error"], "3 operations are chosen, and --max-operations is 2");
    let hint = too_many["hint"].as_str().unwrap();
    assert!(hint.contains("--dry-run, then choose some with --operation or --tag"), "{hint}");
    assert_eq!(refusal(&format!("{import} --tag cats"))["field"], "--tag");
    assert_eq!(refusal("tool import absent.yaml")["field"], "FILE");
}
