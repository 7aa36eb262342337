//! The kit's quantity parser against the API server's own, on generated spellings.

use fastrand::Rng;
use plimsoll_kit::Quantity;
use serde_json::{Value, json};

use crate::API_SERVER;

fn spelling(rng: &mut Rng) -> String {
    let digits = |rng: &mut Rng, most| (0..rng.usize(..most)).map(|_| rng.digit(10)).collect::<String>();
    let suffixes = ["", "n", "u", "m", "k", "M", "G", "T", "P", "E", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
    let suffix = match rng.u8(..8) {
        0 | 1 => format!("{}{}", rng.choice(["e", "E", "e+", "e-", "E-0"]).unwrap(), rng.u8(..25)),
        2 => rng
            .choice(["K", "ki", "mi", "Mb", " Mi", "e", "e1.5", "ee1", "E1i", "i", ".", "-1", "_0"])
            .unwrap()
            .to_owned(),
        _ => rng.choice(suffixes).unwrap().to_owned(),
    };
    let fraction = if rng.bool() { format!(".{}", digits(rng, 24)) } else { String::new() };
    let most = if rng.bool() { 3 } else { 12 };
    [rng.choice(["", "", "+", " "]).unwrap(), &digits(rng, most), &fraction, &suffix].concat()
}

/// A volume's limit is one of the few quantities that the server stores without rounding.
fn carrier(name: &str, spellings: &[String]) -> Value {
    let volumes = spellings
        .iter()
        .enumerate()
        .map(|(index, text)| json!({"name": format!("v{index}"), "emptyDir": {"sizeLimit": text}}));
    let pod = json!({"containers": [{"name": "app", "image": "app"}], "volumes": volumes.collect::<Value>()});
    json!({"apiVersion": "v1", "kind": "PodTemplate", "metadata": {"name": name}, "template": {"spec": pod}})
}

#[test]
#[ignore = "needs kube-apiserver"]
fn quantities_are_read_as_the_api_server_reads_them() {
    let (kubectl, mut rng) = (API_SERVER.admin.create_namespace("quantities"), Rng::with_seed(1));
    let (mut accepted, refused): (Vec<_>, Vec<_>) =
        (0..2000).map(|_| spelling(&mut rng)).partition(|text| text.parse::<Quantity>().is_ok());
    let value = |text: &str| text.parse::<Quantity>().unwrap();
    // From there on the server has no suffix left, and writes the digits without one.
    accepted.retain(|text| value(text) < value("1000E"));
    // The server reads a negative quantity, but no volume may have one.
    accepted.retain(|text| !text.trim_start().starts_with('-'));
    assert!(accepted.len() > 1000 && refused.len() > 100);

    kubectl.apply(&[carrier("accepted", &accepted)]).ok();
    let stored = kubectl.field("podtemplate accepted", "/template/spec/volumes");
    for (index, text) in accepted.iter().enumerate() {
        assert_eq!(value(stored[index]["emptyDir"]["sizeLimit"].as_str().unwrap()), value(text), "{text}");
    }

    let one_each: Vec<_> =
        refused.chunks(1).enumerate().map(|(index, text)| carrier(&format!("refused-{index}"), text)).collect();
    kubectl.apply(&one_each).fails(&["quantities must match"]);
    let mut stored = kubectl.list("podtemplates");
    stored.retain(|template| template["metadata"]["name"] != "accepted");
    assert_eq!(stored, [] as [Value; 0]);
}
