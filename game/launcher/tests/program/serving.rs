//! `linefill serve` and its clients, as processes on loopback.

use std::io::{BufRead, BufReader, Read};
use std::process::{ChildStderr, Command, Stdio};

use crate::{Folder, Running, eventually};

struct Server {
    process: Running,
    log: BufReader<ChildStderr>,
    address: String,
}

impl Server {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let mut command = folder.command(&format!("serve {arguments} --bind 127.0.0.1:0"));
        let mut process =
            Running(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
        let log = BufReader::new(process.0.stderr.take().unwrap());
        let mut server = Self { process, log, address: String::new() };
        server.address = server.line_with("serving").rsplit(' ').next().unwrap().into();
        server
    }

    fn line_with(&mut self, word: &str) -> String {
        (&mut self.log).lines().map(Result::unwrap).find(|line| line.contains(word)).expect(word)
    }

    fn client(&self, folder: &Folder, arguments: &str) -> Running {
        let mut command = folder.command(&format!(
            "play {arguments} --no-render --threads 1 --connect {}",
            self.address
        ));
        Running(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap())
    }
}

/// Its status, and what it has said on standard error. It has ten minutes.
fn end_of(mut process: Running) -> (Option<i32>, String) {
    let (status, mut errors) =
        (eventually("the end", 600, || process.0.try_wait().unwrap()), String::new());
    process.0.stderr.iter_mut().for_each(|pipe| _ = pipe.read_to_string(&mut errors));
    (status.code(), errors)
}

fn four_bots_play_a_match_of(game: &str) {
    let folder = Folder::new();
    let mut server = Server::start(
        &folder,
        &format!("{game} --players 4 --matches 1 --report server.json --record match.rec"),
    );
    let clients = [0, 1, 2, 3].map(|at| {
        server.client(&folder, &format!("{game} --bot --name Bot{at} --report {at}.json"))
    });
    assert_eq!(clients.map(end_of), [(); 4].map(|()| (Some(0), String::new())));
    assert!(server.line_with("joined from 127.0.0.1").starts_with("\"Bot"));
    server.line_with("results of match 1");
    let winner = server.line_with("1. ");
    assert_eq!(end_of(server.process).0, Some(0));

    let served = folder.json("server.json");
    let results = served["results"].as_array().unwrap();
    assert!(results.len() == 4 && results[0]["score"].as_u64() > Some(0), "{results:?}");
    assert!(winner.contains(&results[0]["name"].to_string()), "{winner}");
    folder.succeed("replay match.rec --no-render --report replay.json");
    for name in ["0", "1", "2", "3", "replay"] {
        assert_eq!(folder.json(&format!("{name}.json"))["results"], served["results"], "{name}");
    }
    assert_eq!(folder.json("replay.json")["hash"], served["hash"]);
}

#[test]
fn four_bots_finish_a_race_and_agree_on_it() {
    four_bots_play_a_match_of("race");
}

#[test]
fn four_bots_finish_crystals_and_agree_on_it() {
    four_bots_play_a_match_of("crystals");
}

#[cfg(unix)]
#[test]
fn a_signal_stops_a_server_which_tells_its_clients_and_completes_its_recording() {
    for signal in ["-INT", "-TERM"] {
        let folder = Folder::new();
        let mut server =
            Server::start(&folder, "race --password sesame --record a.rec --report a.json");
        let (status, refusal) = end_of(server.client(&folder, "race --password open"));
        assert!(status == Some(1) && refusal.contains("the password is wrong"), "{refusal}");
        server.line_with("wrong password");
        let client = server.client(&folder, "race --bot --password sesame");
        server.line_with("round 1");
        let id = server.process.0.id().to_string();
        assert!(
            Command::new("sh").args(["-c", "kill $0 $1", signal, &id]).status().unwrap().success()
        );
        assert_eq!(end_of(server.process).0, Some(0));
        assert_eq!(end_of(client), (Some(1), "error: the server has been stopped\n".into()));
        folder.succeed("replay a.rec --no-render --report b.json");
        assert_eq!(folder.json("a.json")["hash"], folder.json("b.json")["hash"]);
    }
}

#[test]
fn a_server_outlives_the_reader_of_its_log() {
    let folder = Folder::new();
    let Server { process: _server, log, address } = Server::start(&folder, "race");
    drop(log);
    folder.succeed(&format!("play race --bot --no-render --ticks 60 --connect {address}"));
}

#[test]
fn a_match_alone_goes_on_from_a_save_of_any_tick() {
    let folder = Folder::new();
    for (saved, rest) in [(0, 400), (150, 250)] {
        folder
            .succeed(&format!("play crystals --no-render --bots 0 --ticks {saved} --save a.save"));
        folder.succeed(&format!("play crystals --no-render --bots 0 --ticks {rest} --resume a.save --report {saved}.json"));
    }
    folder.succeed("play crystals --no-render --bots 0 --ticks 400 --report whole.json");
    let [fresh, later, whole] = ["0.json", "150.json", "whole.json"].map(|name| folder.json(name));
    assert_eq!([&fresh["hash"], &later["entities"]], [&whole["hash"], &whole["entities"]]);
}

#[test]
fn what_cannot_be_served_or_joined_is_refused_with_the_cause() {
    let (folder, taken) = (Folder::new(), std::net::UdpSocket::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap().to_string();
    folder
        .run(&format!("serve race --bind {address}"))
        .failed_with(&["cannot listen on", &address]);
    folder.run("serve race --level quarry --bind 127.0.0.1:0").failed_with(&["quarry", "Vein"]);
    for (arguments, cause) in [
        ("serve horde", "crystals, race"),
        ("serve race --players 9", "1..=8"),
        ("serve race --loss 101", "0 to 100"),
        ("play race --name 12345678901234567", "at most 16"),
        ("play race --delay 5", "without --connect"),
        ("play horde --connect 127.0.0.1", "for one player"),
    ] {
        let ended = folder.run(arguments);
        assert!(ended.status == Some(2) && ended.errors.contains(cause), "{}", ended.errors);
    }
}
