//! An endpoint on the loopback interface that answers from a script or by a rule.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::mpsc::{Receiver, channel},
    thread,
    time::Instant,
};

use serde_json::{Value, json};

#[derive(Clone)]
pub enum Answer {
    /// These bytes, then the end of the connection.
    Send(String),
    /// These bytes, then silence until the client leaves.
    Stall(String),
}

pub struct Request {
    pub head: String,
    pub body: Value,
    pub at: Instant,
}

pub struct Mock {
    pub url: String,
    requests: Receiver<Request>,
}

pub fn http(status: u16, headers: &str, body: impl ToString) -> Answer {
    let body = body.to_string();
    Answer::Send(format!(
        "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n{body}",
        body.len()
    ))
}

pub fn completion(message: Value, finish_reason: &str) -> Answer {
    http(200, "", json!({"choices": [{"message": message, "finish_reason": finish_reason}]}))
}

impl Mock {
    /// The last answer is repeated.
    pub fn new(answers: &[Answer]) -> Self {
        let mut answers = Vec::from_iter(answers.iter().rev().cloned());
        Self::answering(move |_| if answers.len() > 1 { answers.pop().unwrap() } else { answers[0].clone() })
    }

    pub fn answering(mut answer: impl FnMut(&Value) -> Answer + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (sender, requests) = channel();
        thread::spawn(move || {
            for stream in listener.incoming() {
                let mut stream = stream.unwrap();
                let request = read(&stream);
                let answer = &answer(&request.body);
                sender.send(request).unwrap();
                let (Answer::Send(bytes) | Answer::Stall(bytes)) = answer;
                // The client may leave early.
                let _ = stream.write_all(bytes.as_bytes());
                if matches!(answer, Answer::Stall(_)) {
                    let _ = stream.read(&mut [0]);
                }
            }
        });
        Self { url, requests }
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.try_iter().collect()
    }
}

fn read(stream: &TcpStream) -> Request {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut head).unwrap() > "\r\n".len() {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
    let body = serde_json::from_reader(reader.take(length.parse().unwrap())).unwrap();
    Request { head, body, at: Instant::now() }
}
