//! Rewrites Tiled's XML as the tree that its JSON is, so that one reader serves both.
//!
//! Attributes stay text, since that reader takes a number or a flag in either form.

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value, json};

use crate::error::{Fault, ensure, fault};
use crate::limits;

pub(super) fn tree(text: &str) -> Result<Value, Fault> {
    check_limits(text)?;
    // Old maps name a DTD, which is not fetched.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options)?;
    let mut root = element(document.root_element())?;
    root.insert("type".into(), document.root_element().tag_name().name().into());
    Ok(root.into())
}

/// The parser recurses for each element, and compares each attribute with the others.
fn check_limits(mut text: &str) -> Result<(), Fault> {
    ensure!(!text.contains("<!ENTITY"), "XML entities of a file's own are not supported");
    let (mut depth, mut elements) = (0_usize, limits::XML_ELEMENTS);
    while let Some((_, rest)) = text.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">"), ("/", ">")];
        elements.charge([usize::from(!rest.starts_with('/'))])?;
        if let Some((start, end)) = skipped.into_iter().find(|pair| rest.starts_with(pair.0)) {
            depth = depth.saturating_sub(usize::from(start == "/"));
            text = rest[start.len()..].split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let mut attributes = limits::XML_ATTRIBUTES;
        text = rest;
        while let Some(at) = text.find(['"', '\'', '>']) {
            let (before, mark, after) = (&text[..at], &text[at..=at], &text[at + 1..]);
            if mark == ">" {
                (depth, text) = (depth + usize::from(!before.ends_with('/')), after);
                break;
            }
            attributes.charge([1])?;
            text = after.split_once(mark).map_or("", |(_, after)| after);
        }
        limits::XML_DEPTH.allows([depth])?;
    }
    Ok(())
}

fn attributes(node: Node) -> Map<String, Value> {
    node.attributes().map(|it| (it.name().into(), it.value().into())).collect()
}

fn children<'a, 'input>(node: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(Node::is_element)
}

fn text(node: Node) -> Value {
    node.children().filter(Node::is_text).filter_map(|it| it.text()).collect::<String>().into()
}

fn push(fields: &mut Map<String, Value>, key: &str, item: impl Into<Value>) {
    match fields.get_mut(key) {
        Some(Value::Array(list)) => list.push(item.into()),
        _ => _ = fields.insert(key.into(), vec![item.into()].into()),
    }
}

fn list(node: Node) -> Result<Value, Fault> {
    children(node).map(|child| element(child).map(Value::from)).collect()
}

fn element(node: Node) -> Result<Map<String, Value>, Fault> {
    let (mut fields, parent) = (attributes(node), node.tag_name().name());
    if parent == "property" && !fields.contains_key("value") {
        fields.insert("value".into(), text(node));
    }
    for child in children(node) {
        let name = child.tag_name().name();
        let value = match (parent, name) {
            ("template", _) | ("tile", "objectgroup") | (_, "tileoffset") => element(child)?.into(),
            (_, "properties" | "animation") => list(child)?,
            (_, "ellipse" | "point" | "capsule") => true.into(),
            (_, "polygon" | "polyline") => points(child)?,
            (_, "text") => json!({ "text": text(child) }),
            (_, "image") => {
                fields.extend(
                    child.attribute("trans").map(|it| ("transparentcolor".into(), it.into())),
                );
                ensure!(
                    children(child).next().is_none(),
                    "an image inside the file is not supported; save it as a PNG"
                );
                child.attribute("source").into()
            }
            (_, "data") => {
                fields.extend(attributes(child));
                for chunk in children(child).filter(|it| it.has_tag_name("chunk")) {
                    let mut inner = attributes(chunk);
                    inner.insert("data".into(), cells(chunk));
                    push(&mut fields, "chunks", inner);
                }
                cells(child)
            }
            (_, "layer" | "objectgroup" | "imagelayer" | "group") => {
                let mut layer = element(child)?;
                layer
                    .insert("type".into(), if name == "layer" { "tilelayer" } else { name }.into());
                push(&mut fields, "layers", layer);
                continue;
            }
            (_, "tileset" | "tile" | "object" | "item") => {
                push(&mut fields, &format!("{name}s"), element(child)?);
                continue;
            }
            _ => continue,
        };
        fields.insert(name.into(), value);
    }
    Ok(fields)
}

/// Encoded text, or else an element for each cell.
fn cells(node: Node) -> Value {
    let mut tiles = children(node).filter(|it| it.has_tag_name("tile")).peekable();
    match tiles.peek() {
        Some(_) => tiles.map(|tile| tile.attribute("gid").map_or(0.into(), Value::from)).collect(),
        None => text(node),
    }
}

fn points(node: Node) -> Result<Value, Fault> {
    let (typed, mut points) = (node.attribute("points").unwrap_or_default(), limits::MAP_POINTS);
    let point = |pair: &str| {
        points.charge([1])?;
        let wrong = || fault!("points: expected x,y, found {:?}", crate::text::start(pair));
        pair.split_once(',').map(|(x, y)| json!({ "x": x, "y": y })).ok_or_else(wrong)
    };
    typed.split_whitespace().map(point).collect()
}
