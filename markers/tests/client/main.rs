//! The chat client, against each thing that an endpoint can do.

mod mock;
mod providers;

use std::time::{Duration, SystemTime};

use markers::{
    GameRules, GameState, ModelError, ModelErrorKind, Orders, Prompt, RegionKeys,
    llm::{ChatClient, Settings, SettingsError},
};
use mock::{Answer, Mock, Request, completion, http};
use serde_json::json;

const KEY: &str = "sk-very-secret";

fn prompt() -> Prompt {
    Prompt::new(&GameState::default(), &RegionKeys::default(), &Orders::new("Wait"), &GameRules::default())
        .unwrap()
}

fn good() -> Answer {
    completion(json!({"content": "{}", "refusal": null}), "stop")
}

fn ask_with(
    answers: &[Answer],
    adjust: impl FnOnce(&mut Settings),
) -> (Result<String, ModelError>, Vec<Request>) {
    let mock = Mock::new(answers);
    let mut settings = Settings::new(&mock.url, "tiny").with_key(KEY);
    settings.backoff = Duration::from_millis(1);
    adjust(&mut settings);
    let result = settings.into_model().unwrap().reply(&prompt());
    assert!(!format!("{result:?}").contains(&KEY[..8]), "{result:?}");
    (result, mock.requests())
}

/// The result, and how many requests it took.
fn ask(answers: &[Answer]) -> (Result<String, ModelError>, usize) {
    let (result, requests) = ask_with(answers, |_| ());
    (result, requests.len())
}

fn status(status: u16, message: &str) -> Result<String, ModelError> {
    Err(ModelError::Status { status, message: message.into() })
}

#[test]
fn a_request_has_the_key_the_messages_and_a_strict_schema() {
    let (result, requests) = ask_with(&[good()], |_| ());
    assert_eq!(result.unwrap(), "{}");
    assert!(requests[0].head.contains(&format!("authorization: Bearer {KEY}\r\n")));
    let prompt = prompt();
    let format = json!({"type": "json_schema", "json_schema": {"name": "turn_result", "strict": true, "schema": prompt.schema}});
    let messages =
        json!([{"role": "system", "content": prompt.system}, {"role": "user", "content": prompt.user}]);
    assert_eq!(requests[0].body, json!({"model": "tiny", "messages": messages, "response_format": format}));
}

#[test]
fn the_url_may_be_a_host_a_base_or_the_whole_path() {
    for (tail, path) in [
        ("", "/v1/chat/completions"),
        ("/api/v1/", "/api/v1/chat/completions"),
        ("/v1/chat/completions", "/v1/chat/completions"),
        ("/d/m?api-version=1", "/d/m/chat/completions?api-version=1"),
    ] {
        let (_, requests) = ask_with(&[good()], |settings| settings.url.as_mut().unwrap().push_str(tail));
        assert!(requests[0].head.starts_with(&format!("POST {path} ")), "{}", requests[0].head);
    }
}

#[test]
fn passing_failures_are_retried_twice_and_no_more() {
    let hang_up = Answer::Send(String::new());
    let half = Answer::Send("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{".into());
    for failure in
        [408, 429, 500, 503].map(|code| http(code, "", "")).into_iter().chain([hang_up.clone(), half])
    {
        assert_eq!(ask(&[failure.clone(), failure, good()]), (Ok("{}".into()), 3));
    }
    assert_eq!(
        ask(&[http(503, "", json!({"error": {"message": "Loading model"}}))]),
        (status(503, "Loading model"), 3)
    );
    assert!(matches!(ask(&[hang_up]), (Err(ModelError::Unreachable(_)), 3)));
}

#[test]
fn retry_after_is_waited_out_unless_it_is_too_long() {
    for (header, least) in [("Retry-After: 1\r\n", 1000), ("retry-after-ms: 150\r\n", 150)] {
        let (result, requests) = ask_with(&[http(429, header, ""), good()], |_| ());
        assert!(result.is_ok() && requests[1].at - requests[0].at >= Duration::from_millis(least));
    }
    let later = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(3600));
    for wait in ["3600", &later] {
        let answer = http(429, &format!("Retry-After: {wait}\r\n"), "");
        assert!(matches!(ask(&[answer]), (Err(ModelError::Busy(wait)), 1) if wait.as_secs() > 3000));
    }
    for nonsense in ["-1", "NaN", "soon", "Sun, 06 Nov 1994 08:49:37 GMT"] {
        assert_eq!(
            ask(&[http(429, &format!("Retry-After: {nonsense}\r\n"), ""), good()]),
            (Ok("{}".into()), 2)
        );
    }
}

#[test]
fn lasting_failures_are_not_retried_and_say_why_without_the_key() {
    let rejected = json!({"error": {"message": format!("Incorrect key {KEY}")}});
    let spent = json!({"error": {"message": "No credit", "code": "insufficient_quota"}});
    assert_eq!(ask(&[http(401, "", rejected)]), (status(401, "Incorrect key <key>"), 1));
    assert_eq!(ask(&[http(429, "", spent)]), (status(429, "No credit"), 1));
    assert_eq!(ask(&[http(404, "", json!({"error": "no such model"}))]), (status(404, "no such model"), 1));
    assert_eq!(ask(&[http(400, "", "plain\u{1b}\nwords")]), (status(400, "plain words"), 1));
    assert_eq!(ask(&[http(307, "Location: /elsewhere\r\n", "")]), (status(307, "Temporary Redirect"), 1));
    assert!(ask(&[http(400, "", format!("{}{KEY}", "x".repeat(290)))]).0.is_err());
}

#[test]
fn a_refused_cut_off_or_empty_reply_is_an_error() {
    let refusal = completion(json!({"content": null, "refusal": "No wars."}), "stop");
    assert_eq!(ask(&[refusal]), (Err(ModelError::Refused("No wars.".into())), 1));
    assert_eq!(ask(&[completion(json!({"content": "{}"}), "length")]), (Err(ModelError::CutOff), 1));
    assert!(matches!(ask(&[completion(json!({}), "content_filter")]), (Err(ModelError::Refused(_)), 1)));
    for answer in [
        completion(json!({"content": " "}), "stop"),
        http(200, "", "<html>"),
        http(200, "", json!({"choices": []})),
        http(200, "", " ".repeat(5 << 20)),
    ] {
        assert!(matches!(ask(&[answer]), (Err(ModelError::BadResponse(_)), 1)));
    }
}

#[test]
fn a_reply_may_come_in_parts_and_never_holds_the_key() {
    let parts = json!({"content": [{"type": "text", "text": "a "}, {"type": "text", "text": KEY}]});
    assert_eq!(ask(&[completion(parts, "stop")]).0.unwrap(), "a <key>");
}

#[test]
fn a_stand_in_for_a_key_does_not_garble_the_reply() {
    let answer = completion(json!({"content": "six"}), "stop");
    assert_eq!(ask_with(&[answer], |settings| *settings = settings.clone().with_key("x")).0.unwrap(), "six");
}

#[test]
fn silence_before_or_during_the_body_times_out() {
    let timeout = Duration::from_millis(300);
    for sent in ["", "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{"] {
        let (result, _) = ask_with(&[Answer::Stall(sent.into())], |settings| settings.timeout = timeout);
        assert_eq!(result, Err(ModelError::TimedOut(timeout)));
    }
}

#[test]
fn https_to_a_server_without_tls_is_unreachable() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut settings = Settings::new(format!("https://{}", listener.local_addr().unwrap()), "tiny");
    settings.retries = 0;
    std::thread::spawn(move || drop(listener.accept()));
    assert!(matches!(settings.into_model().unwrap().reply(&prompt()), Err(ModelError::Unreachable(_))));
}

#[test]
fn the_token_limit_takes_the_name_that_the_endpoint_wants() {
    let complaint = http(400, "", json!({"error": {"message": "Use 'max_completion_tokens' instead."}}));
    let (result, requests) = ask_with(&[complaint, good()], |settings| settings.max_tokens = Some(9));
    assert!(result.is_ok() && requests[0].body["max_tokens"] == 9);
    assert!(requests[1].body["max_completion_tokens"] == 9 && requests[1].body["max_tokens"].is_null());
}

#[test]
fn settings_are_checked_and_never_show_the_key() {
    assert_eq!(Settings::default().into_model().unwrap().name(), "stub");
    for url in ["localhost:11434", "ftp://localhost", "http://me:pw@localhost/v1", "http://a b"] {
        assert_eq!(ChatClient::new(Settings::new(url, "m")).unwrap_err(), SettingsError::BadUrl, "{url}");
    }
    let settings = Settings::new("http://localhost", "m");
    assert_eq!(ChatClient::new(settings.clone().with_key("a\r\nb")).unwrap_err(), SettingsError::BadKey);
    assert!(!format!("{:?}", ChatClient::new(settings.with_key(KEY))).contains(KEY));
}

#[test]
fn each_error_has_a_typed_cause() {
    use ModelErrorKind::*;
    for (answer, kind) in [
        (completion(json!({"refusal": "No."}), "stop"), Refused),
        (completion(json!({}), "content_filter"), Filtered),
        (completion(json!({}), "stop"), Empty),
        (completion(json!({}), "error"), ServerFault),
        (http(200, "", "<html>"), NotACompletion),
        (http(200, "", " ".repeat(5 << 20)), TooLarge),
        (http(401, "", ""), Unauthorized),
        (http(404, "", ""), Rejected),
        (Answer::Send(String::new()), Connection),
    ] {
        assert_eq!(ask(&[answer]).0.unwrap_err().kind(), kind);
    }
}
