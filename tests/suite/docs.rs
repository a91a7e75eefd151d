//! Keeps the manual true.

use std::fs;

use radar_rat_race::script;

use crate::support::{User, repo};

#[test]
fn every_script_function_is_documented() {
    let page = fs::read_to_string(repo("docs/scripting.md")).unwrap();
    let names = script::names();
    assert!(names.len() > 80);
    for name in names {
        assert!(
            page.contains(&format!("`{name}(")) || page.contains(&format!("`{name}`")),
            "`{name}` is not in docs/scripting.md"
        );
    }
}

/// A block marked with a file name is that file. Each `pack.ron` begins another example.
#[test]
fn every_example_pack_in_the_manual_runs() {
    let (user, mut packs) = (User::new(), 0);
    for page in ["docs/scripting.md", "docs/packs.md"] {
        for block in fs::read_to_string(repo(page)).unwrap().split("```").skip(1).step_by(2) {
            let (heading, body) = block.split_once('\n').unwrap();
            match heading.split_once(' ') {
                Some((_, name)) => {
                    packs += usize::from(name == "pack.ron");
                    user.write(&format!("{packs}/{name}"), body);
                }
                None => assert!(heading != "rhai", "a script in {page} has no file name, so it is not run"),
            }
        }
    }
    assert!(packs >= 3);
    (1..=packs).for_each(|pack| assert_eq!(user.ok(&format!("check {pack}")).out, format!("{pack}: ok\n")));
}

#[test]
fn each_layer_uses_only_those_above_it_in_the_architecture() {
    let page = fs::read_to_string(repo("docs/architecture.md")).unwrap();
    let layers: Vec<&str> =
        page.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("/`")).map(|(layer, _)| layer).collect();
    assert_eq!(
        layers.len(),
        fs::read_dir(repo("src")).unwrap().flatten().filter(|entry| entry.path().is_dir()).count()
    );
    for (depth, layer) in layers.iter().enumerate() {
        for entry in walkdir::WalkDir::new(repo(&format!("src/{layer}")))
            .into_iter()
            .flatten()
            .filter(|entry| entry.path().is_file())
        {
            let source = fs::read_to_string(entry.path()).unwrap();
            let mut forbidden: Vec<String> =
                layers[depth + 1..].iter().map(|lower| format!("crate::{lower}")).collect();
            if layers[depth + 1..].contains(&"app") {
                forbidden.extend(
                    ["bevy::prelude::*", "bevy::window", "bevy::render", "bevy::time", "bevy::input", "jiff"]
                        .map(String::from),
                );
                forbidden.extend((!entry.path().ends_with("guard.rs")).then(|| "Instant::".into()));
            }
            forbidden.iter().for_each(|name| assert!(!source.contains(name), "{} uses {name}", entry.path().display()));
        }
    }
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    let pages = fs::read_dir(repo("docs")).unwrap().flatten().map(|entry| entry.path()).filter(|path| path.is_file());
    for page in pages.chain([repo("README.md"), repo("CONTRIBUTING.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        for target in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|target| !target.starts_with("http"))
        {
            assert!(page.parent().unwrap().join(target).exists(), "{} links to {target}", page.display());
        }
    }
}
