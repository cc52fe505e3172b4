//! Keys that were chosen to collide cost about as much work as any others.

use anyhow::Result;
use interp_profiler::SavedProfile;

use crate::Folder;

const COLLIDING_KEYS: &str = "tests/cases/library/colliding_keys.cs";
const KINDS: [&str; 3] = ["default", "ordinal", "caseless"];
/// These start with a fixed hash.
const TABLES: [&str; 8] = ["dictionary", "set", "ordered", "concurrent", "frozen", "grouping", "distinct", "join"];

/// How many branches the interpreter took, which a profile counts exactly.
fn work(folder: &Folder, words: &str) -> Result<u64> {
    folder.output(&format!("run --no-jit --save-profile work.profile app.dll {words}"))?;
    let profile = SavedProfile::read(&folder.read("work.profile")?)?;
    Ok(profile.methods.iter().flat_map(|method| &method.branches).flat_map(|(_, counts)| counts).sum())
}

fn assert_linear(folder: &Folder, part: &str) -> Result<()> {
    let (ordinary, colliding) = (work(folder, &format!("{part} ordinary"))?, work(folder, part)?);
    assert!(colliding < 2 * ordinary, "{part}: {colliding} branches, against {ordinary}");
    Ok(())
}

#[test]
fn a_table_with_a_long_chain_changes_its_hash() -> Result<()> {
    let folder = Folder::with(COLLIDING_KEYS)?;
    for table in TABLES {
        for kind in KINDS {
            assert_linear(&folder, &format!("{table}/{kind}"))?;
            assert!(folder.holds("work.profile", "SwitchToKeyedHashes")?, "{table}/{kind}: the keys did not collide");
        }
    }
    Ok(())
}

#[test]
fn other_tables_and_keys_use_keyed_hashes_from_the_start() -> Result<()> {
    let folder = Folder::with(COLLIDING_KEYS)?;
    for kind in KINDS {
        assert_linear(&folder, &format!("immutable/{kind}"))?;
        assert_linear(&folder, &format!("hashtable/{kind}"))?;
    }
    ["objects", "tuples", "records", "comparer"].into_iter().try_for_each(|part| assert_linear(&folder, part))
}

#[test]
fn hash_codes_differ_from_run_to_run() -> Result<()> {
    let folder = Folder::with(COLLIDING_KEYS)?;
    let (first, second) = (folder.output("run app.dll codes")?, folder.output("run app.dll codes")?);
    assert_eq!(first.lines().count(), 3);
    first.lines().zip(second.lines()).for_each(|(first, second)| assert_ne!(first, second));
    Ok(())
}
