//! The ways in which people and programs write any grid of cells.

/// A square of `cells`, each of one character, in every form that all readers of grids share.
pub fn forms(cells: &str) -> Vec<String> {
    let cells = Vec::from_iter(cells.chars().map(String::from));
    let side = cells.len().isqrt();
    let literal = |cell: &String| {
        if cell.parse::<u8>().is_ok() {
            cell.clone()
        } else {
            format!("\"{cell}\"")
        }
    };
    let literals = Vec::from_iter(cells.iter().map(literal));
    let write = |cells: &[String], layout: &str, between: &str, after: &str| {
        let row = |(at, row): (usize, &[String])| {
            layout
                .replace('@', &at.to_string())
                .replace('~', &row.join(between))
        };
        Vec::from_iter(cells.chunks(side).enumerate().map(row)).join(after)
    };
    let plain = |layout: &str, between: &str| write(&cells, layout, between, "\n");
    let code = |layout: &str, after: &str| write(&literals, layout, ", ", after);
    let numbers = |layout: &str, between: &str| {
        Vec::from_iter((0..side).map(|at| layout.replace('@', &at.to_string()))).join(between)
    };
    let record = |row: &[String]| {
        Vec::from_iter(
            row.iter()
                .enumerate()
                .map(|(at, cell)| format!("\"{at}\":{cell}")),
        )
        .join(",")
    };
    let records = Vec::from_iter(literals.chunks(side).map(record));
    let rule = "+---".repeat(side) + "+";
    let commas = ",".repeat(side);
    vec![
        plain("~", ""),
        plain("~", " "),
        plain("~", "\t"),
        format!("{rule}\n{}", plain(&format!("| ~ |\n{rule}"), " | ")),
        // Spreadsheets
        format!("sep=;\n{}", plain("~", ";")),
        format!("My sheet{commas}\n{}\n{commas}", plain("~,", ",")),
        // pandas and R
        format!(",{}\n{}", numbers("@", ","), plain("@,~", ",")),
        format!(",{},\n{}", numbers("@", ","), plain("@,~,", ",")),
        format!("Unnamed: 0,{}\n{}", numbers("@", ","), plain("@,~", ",")),
        format!("\"\",{}\n{}", numbers("\"V@\"", ","), plain("\"@\",~", ",")),
        format!("{}\n{}", numbers("@", ","), plain("~", ",")),
        format!("   {}\n{}", numbers("@", "  "), plain("@  ~", "  ")),
        format!(
            "{{\"columns\":[{0}],\"index\":[{0}],\"data\":[{1}]}}",
            numbers("@", ","),
            code("[~]", ",")
        ),
        format!("[{{{}}}]", records.join("},\n{")),
        // Code
        format!("[{}]", code("[~]", ",\n ")),
        format!(
            "{{\"name\": \"My first\",\n\"board\": [\n{}\n]}}",
            code("[~]", ",\n")
        ),
        format!(
            "[{}]",
            write(&literals, "[~]", " ", "\n ").replace('"', "'")
        ),
        format!("array([{}], dtype=int8)", code("[~]", ",\n       ")),
        format!("board = (\n{}\n)", code("  (~),  # row @", "\n")),
        format!(
            "int[][] board = new int[][] {{\n{}\n}};",
            code("new int[] {~}", ",\n")
        ),
        format!(
            "int board[9][9] =\n{{\n{}\n}};",
            code("{~}, /* row @ */", "\n")
        ),
        format!("vector<vector<int>> board{{{}}};", code("{~}", ",\n")),
        format!("board := [][]int{{\n{}\n}}", code("{~},", "\n")),
        format!("vec![\n{}\n]", code("vec![~],", "\n")),
        format!("A = [{}];", write(&literals, "~", " ", "; ")),
        format!("A = [\n{}\n]", write(&literals, "~", " ", "\n")),
        code("- [~]", "\n"),
        format!(
            "\\begin{{tabular}}{{|c|c|}}\n{}\n\\end{{tabular}}",
            plain("~ \\\\ \\hline", " & ")
        ),
        format!(
            "$$\\begin{{bmatrix}}\n{}\n\\end{{bmatrix}}$$",
            write(&cells, "~", "&", "\\\\\n")
        ),
    ]
}

/// A square of `cells` as pandas writes JSON by default: numbered columns of numbered cells.
pub fn numbered_columns(cells: &str) -> String {
    let cells = Vec::from_iter(cells.chars());
    let side = cells.len().isqrt();
    let numbered = |value: &dyn Fn(usize) -> String| {
        format!(
            "{{{}}}",
            Vec::from_iter((0..side).map(|at| format!("\"{at}\":{}", value(at)))).join(",")
        )
    };
    numbered(&|column| numbered(&|row| format!("\"{}\"", cells[row * side + column])))
}
