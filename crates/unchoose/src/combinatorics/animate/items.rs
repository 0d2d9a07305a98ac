//! Items as the text of one field.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::Display;

use crate::animation::TooLarge;
use crate::combinatorics::Supply;
use crate::text::flat_array;

/// With the commas of Chinese, Japanese and Arabic.
const SEPARATORS: [char; 8] = [',', ';', '\n', '\t', '，', '；', '、', '،'];
const MOST_BYTES: usize = 100_000;

/// Takes a list as code has it, items between commas, or else words.
pub fn read(text: &str) -> Result<Vec<String>, Box<dyn Error>> {
    check_size(text)?;
    let text = text.trim();
    let is_in = |open, close| text.starts_with(open) && text.ends_with(close) && text.contains(',');
    if text.starts_with('[') || is_in('{', '}') || is_in('(', ')') {
        return Ok(flat_array(text, usize::MAX)?);
    } else if text.contains('"') {
        return Ok(flat_array(&format!("[{text}]"), usize::MAX)?);
    }
    let items: Vec<&str> = match text.contains(SEPARATORS) {
        true => text.split(SEPARATORS).map(str::trim).collect(),
        false => text.split_whitespace().collect(),
    };
    Ok(items
        .into_iter()
        .filter(|item| !item.is_empty())
        .map(String::from)
        .collect())
}

/// Equal texts are read as copies of one item, so different items that look alike are numbered.
pub fn write(items: &[impl Display], supply: &Supply) -> Result<String, TooLarge> {
    let mut taken = HashSet::new();
    let mut pool = Vec::new();
    for (item, text) in items.iter().map(ToString::to_string).enumerate() {
        let numbered = (2..).map(|number| format!("{text} ({number})"));
        let mut names = std::iter::once(text.clone()).chain(numbered);
        let name = names.find(|name| taken.insert(name.clone()));
        let copies = match supply {
            Supply::Endless(_) => 1,
            _ => supply.copies(item),
        };
        pool.extend(std::iter::repeat_n(name, copies).flatten());
    }
    let plain = pool.join(",");
    let text = match read(&plain) {
        Ok(read) if read == pool => plain,
        _ => serde_json::Value::from(pool).to_string(),
    };
    check_size(&text).map(|()| text)
}

fn check_size(text: &str) -> Result<(), TooLarge> {
    TooLarge::check(text.len(), MOST_BYTES, "bytes of items")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_items_are_read_as_written(items in prop::collection::btree_set(r#"[ab{}() ,;\[\]"\\\n\té<]{0,4}"#, 0..5)) {
            let items = Vec::from_iter(items);
            prop_assert_eq!(read(&write(&items, &Supply::Once(items.len()))?).unwrap(), items);
        }
    }

    #[test]
    fn different_items_that_look_alike_stay_apart() {
        assert_eq!(
            write(&["a", "a", "b"], &Supply::Copies(vec![2, 1, 1])).unwrap(),
            "a,a,a (2),b"
        );
    }
}
