use std::fs;

use crate::support::{User, repo};

#[test]
fn all_nine_recordings_of_the_original_are_matched_to_the_tick() {
    let folders: Vec<_> = fs::read_dir(repo("tests/recordings"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
        .collect();
    assert_eq!(folders.len(), 9);
    for folder in folders {
        let output =
            User::new().command("trace --maze a.txt --maze b.txt keys.txt").current_dir(&folder).output().unwrap();
        let lines: Vec<&[u8]> = output.stdout.split_inclusive(|&byte| byte == b'\n').collect();
        let ours: Vec<String> =
            lines.chunks(500).map(|lines| format!("{:08x}", crc32fast::hash(&lines.concat()))).collect();
        let theirs = fs::read_to_string(folder.join("checksums.txt")).unwrap();
        assert_eq!(ours.len(), theirs.lines().count(), "{}", folder.display());
        for (block, (ours, theirs)) in ours.iter().zip(theirs.lines()).enumerate() {
            assert_eq!(ours, theirs, "{} differs within 500 ticks of tick {}", folder.display(), block * 500);
        }
    }
}
