use serried::online::{FaultKind, Invitation, Site, one_line};

#[test]
fn an_address_is_read_as_people_type_it() {
    for (typed, meant) in [
        (" 192.168.1.5:4650 ", "http://192.168.1.5:4650/"),
        ("Club.Example.org", "https://club.example.org/"),
        ("HTTP://example.org/serried", "http://example.org/serried/"),
        ("https://example.org/serried/index.html?probe#online=ab", "https://example.org/serried/"),
    ] {
        assert_eq!(Site::read(typed).unwrap().to_string(), meant);
    }
    for typed in ["", "my club", "ftp://example.org", "file:///serried.html"] {
        assert_eq!(Site::read(typed), None);
    }
    assert!(Site::read("example.org/s").unwrap().channel().starts_with("wss://example.org/s/api/live/"));
}

#[test]
fn a_link_is_found_in_the_message_that_it_came_in() {
    let tokens = ["cd34", "ef56"].map(str::to_owned);
    let link = format!("http://10.0.0.2:4650/{}", Invitation::fragment("ab12", &tokens));
    for text in [link.clone(), format!("Your seat: <{link}>. Good luck!"), format!("{link}.\r\n")] {
        let invitation = Invitation::read(&text).unwrap();
        assert_eq!(invitation.site.to_string(), "http://10.0.0.2:4650/");
        assert_eq!((&*invitation.battle, &*invitation.tokens), ("ab12", &tokens[..]));
    }
    assert!(Invitation::read("http://10.0.0.2:4650/#online=ab12").unwrap().tokens.is_empty());
    assert_eq!(Invitation::read("http://10.0.0.2:4650/#online="), None);
}

#[test]
fn a_name_is_one_line_of_text() {
    assert_eq!(one_line("A name", "  Ann\n\u{202e}<b>\0 ", 24).unwrap(), "Ann <b>");
    assert_eq!(one_line("A name", &"é".repeat(24), 24).unwrap().chars().count(), 24);
    assert_eq!(one_line("A name", &"é".repeat(25), 24).unwrap_err().kind, FaultKind::TooMuch);
    assert_eq!(one_line("A name", " \t", 24).unwrap_err().kind, FaultKind::Malformed);
}
