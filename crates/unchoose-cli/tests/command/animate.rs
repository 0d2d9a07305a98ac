use std::fs;

use crate::{finish, run, unchoose};

#[test]
fn it_overwrites_only_its_own_pages() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("animation.html");
    let animate = |more| finish(unchoose(more).current_dir(&folder), "");
    fs::write(&file, "<!doctype html>my essay").unwrap();
    animate("animate queens 4").fails(1, "--force");
    assert_eq!(
        fs::read_to_string(&file).unwrap(),
        "<!doctype html>my essay"
    );
    animate("animate queens 4 --force").fails(0, "wrote");
    animate("animate permutations a b").fails(0, "wrote");
    assert!(
        fs::read_to_string(&file)
            .unwrap()
            .contains(r#""problem":"permutations""#)
    );
}

#[test]
fn limits_are_told() {
    assert!(
        run("animate queens 12 --max-steps 100 --out -")
            .err
            .contains("cut at the limit of 100 steps")
    );
    assert_eq!(
        run("animate combinations -k 1 a --max-steps 3 --out -").err,
        ""
    );
    run("animate queens 33 --out -").fails(2, "up to 32 rows");
    run("animate permutations --range 101 --out -").fails(2, "up to 100 items");
}

#[test]
fn no_item_can_end_a_script() {
    let page = run("animate permutations '</script><!--' '/* script */' --out -").answer();
    assert_eq!(
        (
            page.matches("</script>").count(),
            page.matches("<!--").count()
        ),
        (2, 0)
    );
}
