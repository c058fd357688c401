//! Mocks that keep to what each provider documents, or is known to answer.

use markers::{
    GameRules, GameState,
    MarkerType::City,
    Model, ModelError, ModelErrorKind, Nation, Orders, Prompt, RegionKeys, TurnResult,
    llm::{ReplyFormat, Settings},
};
use serde_json::{Value, json};

use crate::{
    ask, good,
    mock::{Answer, Mock, http},
    status,
};

/// A game of so many regions, with a marker in each.
fn prompt(regions: usize) -> Prompt {
    let keys = Vec::from_iter((0..regions).map(|number| format!("k{number}")));
    let anchor = json!({"lat": 0, "lon": 0, "spread": 1});
    let region = json!({"name": "Fen", "country": null, "neighbours": [], "coast": true, "keyFrom": [], "anchor": anchor});
    let table: RegionKeys =
        serde_json::from_value(keys.iter().map(|key| (key, region.clone())).collect()).unwrap();
    let (mut state, rules) = (GameState::default(), GameRules::default());
    state.nations.insert("red".into(), Nation::new("Red", "red"));
    let turn =
        keys.iter().fold(TurnResult::default(), |turn, key| turn.give(key, "red").place(City, "Ely", key));
    state.apply(&turn, &table.iter().map(|(key, region)| (key.into(), region.anchor)).collect(), &rules);
    Prompt::new(&state, &table, &Orders::new("Wait"), &rules).unwrap()
}

/// Each object in a request's schema.
fn schemas(request: &Value) -> Vec<&Value> {
    let mut found = vec![&request["response_format"]["json_schema"]["schema"]];
    let mut next = 0;
    while let Some(schema) = found.get(next) {
        let members = schema["properties"].as_object().into_iter().flat_map(|members| members.values());
        found.extend(
            members.chain(schema.get("items")).chain(schema["anyOf"].as_array().into_iter().flatten()),
        );
        next += 1;
    }
    found
}

fn enum_values(request: &Value) -> usize {
    schemas(request).iter().filter_map(|schema| schema["enum"].as_array()).map(Vec::len).sum()
}

fn rejection(message: &str) -> Answer {
    http(400, "", json!({"error": {"type": "invalid_request_error", "message": message}}))
}

/// It takes no `json_object`, and no bound on a list, a text or a number.
fn anthropic(request: &Value) -> Answer {
    const REFUSED: [&str; 7] = ["maxItems", "minLength", "maxLength", "minimum", "maximum", "oneOf", "not"];
    if request["response_format"]["type"] == "json_object" {
        return rejection("response_format.type must be json_schema");
    }
    let fault = |schema: &Value| match () {
        () if schema["type"].is_array() && schema["enum"].is_array() => {
            Some("a list of types beside an enum")
        }
        () if schema["anyOf"].is_array() && schema.get("type").is_some() => Some("anyOf beside a type"),
        () if schema["type"] == "object" && schema["additionalProperties"] != false => Some("an open object"),
        () => REFUSED.into_iter().find(|keyword| schema.get(keyword).is_some()),
    };
    schemas(request)
        .into_iter()
        .find_map(fault)
        .map_or_else(good, |fault| rejection(&format!("schema: {fault} is not supported")))
}

fn openai(request: &Value) -> Answer {
    let is_strict = |schema: &&Value| {
        schema["properties"].as_object().is_none_or(|members| {
            schema["additionalProperties"] == false
                && schema["required"].as_array().unwrap().len() == members.len()
        })
    };
    let is_accepted = schemas(request).iter().all(is_strict) && enum_values(request) <= 1_000;
    if is_accepted { good() } else { rejection("Invalid schema for response_format 'turn_result'") }
}

/// It states no limit, may not say what is wrong, and puts its error in a list.
fn gemini(most_values: usize) -> impl Fn(&Value) -> Answer {
    move |request| {
        let values = Vec::from_iter(
            schemas(request).into_iter().filter_map(|schema| schema["enum"].as_array()).flatten(),
        );
        let error = json!({"code": 400, "message": "Request contains an invalid argument.", "status": "INVALID_ARGUMENT"});
        let is_accepted = values.len() <= most_values && values.iter().all(|value| value.is_string());
        if is_accepted { good() } else { http(400, "", json!([{"error": error}])) }
    }
}

/// DeepSeek takes `json_object` and no schema, and some take no `response_format` at all.
fn taking_only(format: Value) -> impl Fn(&Value) -> Answer {
    move |request| match request["response_format"]["type"] == format {
        true => good(),
        false => rejection("This response_format type is unavailable now"),
    }
}

/// It reports the tokens that are left after its cut, which is to the context or, of late, to half of it.
fn ollama(context: usize, kept: usize) -> impl Fn(&Value) -> Answer {
    move |request| {
        let messages = request["messages"].as_array().unwrap();
        let tokens =
            messages.iter().map(|message| message["content"].as_str().unwrap().len()).sum::<usize>() * 2 / 7;
        let usage = json!({"prompt_tokens": if tokens > context { kept } else { tokens }});
        http(
            200,
            "",
            json!({"choices": [{"message": {"content": "{}"}, "finish_reason": "stop"}], "usage": usage}),
        )
    }
}

fn client(mock: &Mock) -> Box<dyn Model> {
    Settings::new(&mock.url, "m").into_model().unwrap()
}

/// The type of each request's `response_format`, since the last call.
fn formats(mock: &Mock) -> Value {
    mock.requests().iter().map(|request| request.body["response_format"]["type"].clone()).collect()
}

#[test]
fn the_first_schema_suits_anthropic_openai_and_gemini_on_any_map() {
    for mock in [Mock::answering(anthropic), Mock::answering(openai), Mock::answering(gemini(99))] {
        for regions in [0, 1, 20, 29, 44, 45, 150, 400] {
            assert_eq!(client(&mock).reply(&prompt(regions)).unwrap(), "{}");
            assert_eq!(mock.requests().len(), 1, "{regions}");
        }
    }
}

#[test]
fn a_refused_schema_steps_down_and_what_worked_is_remembered() {
    for (mock, first) in [
        (Mock::answering(gemini(10)), json!(["json_schema", "json_schema"])),
        (
            Mock::answering(taking_only(json!("json_object"))),
            json!(["json_schema", "json_schema", "json_object"]),
        ),
        (
            Mock::answering(taking_only(Value::Null)),
            json!(["json_schema", "json_schema", "json_object", null]),
        ),
    ] {
        let (model, next_process) = (client(&mock), client(&mock));
        assert!(model.reply(&prompt(20)).is_ok());
        assert_eq!(formats(&mock), first);
        next_process.recall(&model.learnt().unwrap());
        for model in [model, next_process] {
            assert!(model.reply(&prompt(20)).is_ok());
            assert_eq!(formats(&mock), json!([first.as_array().unwrap().last()]));
        }
    }
}

#[test]
fn a_schema_that_anthropic_refuses_steps_down_past_json_mode() {
    let (mock, mut prompt) = (Mock::answering(anthropic), prompt(1));
    prompt.schema["properties"]["territoryChanges"]["maxItems"] = 8.into();
    assert!(client(&mock).reply(&prompt).is_ok());
    assert_eq!(formats(&mock), json!(["json_schema", "json_schema", "json_object", null]));
}

#[test]
fn what_was_learnt_binds_no_other_endpoint_and_yields_to_the_settings() {
    let (old, new) = (Mock::answering(taking_only(Value::Null)), Mock::answering(openai));
    let model = client(&old);
    model.reply(&prompt(1)).unwrap();
    old.requests();
    let mut settings = Settings::new(&old.url, "m");
    settings.format = Some(ReplyFormat::Json);
    for other in [client(&new), settings.into_model().unwrap()] {
        other.recall(&model.learnt().unwrap());
        other.reply(&prompt(1)).unwrap();
    }
    assert_eq!([formats(&new), formats(&old)], [json!(["json_schema"]), json!(["json_object", null])]);
}

#[test]
fn a_rejection_for_another_reason_does_not_step_down() {
    let bad_key =
        json!([{"error": {"code": 400, "message": "API key not valid.", "status": "INVALID_ARGUMENT"}}]);
    assert_eq!(ask(&[http(400, "", bad_key)]), (status(400, "API key not valid."), 1));
    assert_eq!(ask(&[rejection("no schema will do")]), (status(400, "no schema will do"), 4));
}

#[test]
fn a_prompt_that_ollama_cuts_is_an_error_that_says_what_to_set() {
    for (context, kept, regions) in
        [(2048, 2048, 150), (4096, 2050, 100), (4096, 4096, 120), (3000, 1502, 100)]
    {
        let mock = Mock::answering(ollama(context, kept));
        let error = client(&mock).reply(&prompt(regions)).unwrap_err();
        let ModelError::PromptCut { read, needed, budget } = error else { panic!("{error}") };
        assert!(
            read == kept && needed > context && (budget + prompt(0).system.len()) * 2 / 7 < context,
            "{error}"
        );
        assert!(
            ["OLLAMA_CONTEXT_LENGTH", "MESH_LLM_BUDGET"].iter().all(|name| error.to_string().contains(name))
        );
    }
    let roomy = Mock::answering(ollama(32_768, 16_386));
    assert!([0, 20, 150, 400].iter().all(|&regions| client(&roomy).reply(&prompt(regions)).is_ok()));
}

#[test]
fn a_long_scenario_that_happens_to_be_a_context_long_is_not_taken_for_a_cut() {
    let mut prompt = prompt(0);
    prompt.system = "word ".repeat(1_980);
    let whole = json!({"choices": [{"message": {"content": "{}"}}], "usage": {"prompt_tokens": 2048}});
    assert!(client(&Mock::new(&[http(200, "", whole)])).reply(&prompt).is_ok());
}

fn routed(code: u16, raw: Value) -> Value {
    json!({"error": {"code": code, "message": "Provider returned error", "metadata": {"raw": raw, "provider_name": "P"}}})
}

#[test]
fn openrouter_shows_the_real_cause_with_any_status() {
    let cause = json!({"error": {"message": "Prompt is too long"}});
    for raw in
        [json!("Prompt is too long"), json!(cause.to_string()), json!(json!([cause]).to_string()), cause]
    {
        for code in [400, 200] {
            let answer = http(code, "", routed(400, raw.clone()));
            assert_eq!(ask(&[answer]), (status(400, "Provider returned error: Prompt is too long"), 1));
        }
    }
}

#[test]
fn a_passing_error_inside_a_200_is_retried() {
    let midway = json!({"message": {"content": "{"}, "finish_reason": "error", "error": {"code": 502, "message": "Gone"}});
    for body in [
        routed(429, json!("Rate-limited upstream")),
        json!([{"error": {"code": 503, "message": "Overloaded"}}]),
        json!({"error": {"message": "Upstream failed"}}),
        json!({"choices": [midway]}),
    ] {
        assert_eq!(ask(&[http(200, "", &body), good()]), (Ok("{}".into()), 2), "{body}");
    }
    assert_eq!(ask(&[http(200, "", json!({"choices": [midway]}))]), (status(502, "Gone"), 3));
    assert_eq!(
        ask(&[http(200, "", routed(402, Value::Null))]).0.unwrap_err().kind(),
        ModelErrorKind::Limited
    );
    let held = http(402, "Retry-After: 0\r\n", routed(402, Value::Null));
    assert_eq!(ask(&[held, good()]), (Ok("{}".into()), 2));
    let refused_upstream = http(200, "", routed(400, json!("The schema has too many states")));
    assert_eq!(ask(&[refused_upstream, good()]), (Ok("{}".into()), 2));
}
