//! `cops solve --svg`, for papers: the title, a graph's own coordinates, and single panels.

use std::fs;

use crate::run::{Run, cornered};

/// Solves `file`, which is given by its absolute path, and returns the picture if one was written.
fn draw(file: &str, options: &str) -> (Run, String) {
    let folder = tempfile::Builder::new().prefix("private").tempdir().unwrap();
    let [input, picture] = ["town.txt", "town.svg"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&input, file).unwrap();
    let mut words = vec!["cops", "solve", &input, "--svg", &picture];
    words.extend(options.split_whitespace());
    (cornered(&words, ""), fs::read_to_string(&picture).unwrap_or_default())
}

/// Where the first vertex of this name is drawn.
fn centre(svg: &str, name: &str) -> [f64; 2] {
    let circle =
        svg.lines().find(|line| line.contains("<circle") && line.contains(&format!("<title>{name}<"))).unwrap();
    let attributes: Vec<&str> = circle[circle.find("<circle").unwrap()..].split('"').collect();
    [attributes[1], attributes[3]].map(|value| value.parse().unwrap())
}

fn graphml(keys: [&str; 2], nodes: [(&str, &str, &str); 3]) -> String {
    let [x, y] = keys;
    let nodes =
        nodes.map(|(id, x, y)| format!(r#"<node id="{id}"><data key="d1">{y}</data><data key="d0">{x}</data></node>"#));
    format!(
        r#"<graphml><key id="d0" attr.name="{x}"/><key id="d1" attr.name="{y}"/><graph edgedefault="undirected">{}
        <edge source="3" target="1"/><edge source="1" target="2"/></graph></graphml>"#,
        nodes.concat()
    )
}

#[test]
fn the_title_names_the_file_and_not_its_folder() {
    for options in ["", "--game hunters", "--sight 1", "--panel 0"] {
        let (_, svg) = draw("a b\nb c\nc d\nd e\n", options);
        assert!(svg.contains("<title>town.txt: caught") && !svg.contains("private"), "{options}");
    }
}

#[test]
fn the_title_tells_of_the_game_that_is_drawn() {
    let (_, svg) = draw("a b\nb c\nc d\nd e\n", "--from a e");
    assert!(svg.contains("<title>town.txt: caught: by 1 cop, in 4 rounds from the given position<"));
    let (_, svg) = draw("a b\nb c\nc d\nd a\n", "--from a c");
    assert!(svg.contains("<title>town.txt: escapes: the robber evades 1 cop from the given position<"));
}

#[test]
fn vertices_are_drawn_where_the_file_puts_them() {
    // Vertex 2 is three times as far to the right of 1 as 3 is above it. The reader sorts these names.
    let gml_edges = "edge [ source 3 target 1 ] edge [ source 1 target 2 ]";
    let yed_node = |id: &str, x: i32, y: i32| {
        format!(
            r#"<node id="{id}"><data key="d"><y:ShapeNode><y:Geometry x="{x}" y="{y}"/></y:ShapeNode></data></node>"#
        )
    };
    let files = [
        r#"graph { 3 [pos="0,1!"]; 1 [pos="0,0"]; 2 [pos="3,0"]; 3 -- 1 -- 2 [pos="7,7 8,8"] }"#.to_owned(),
        format!("graph [ node [ x 0 y 1e3 id 3 ] node [ id 1 x 0 y 0 ] node [ id 2 x 3000 y 0 ] {gml_edges} ]"),
        format!(
            "graph [ node [ id 3 graphics [ x 0 y 5 ] ] node [ id 1 graphics [ x 0 y 15 ] ] \
             node [ id 2 graphics [ w 9 x 30 y 15 ] ] {gml_edges} ]"
        ),
        format!("graph [ node [ id 3 pos 0 pos 1 ] node [ id 1 pos 0 pos 0 ] node [ id 2 pos 3 pos 0 ] {gml_edges} ]"),
        graphml(["x", "y"], [("3", "-1", "0.5"), ("1", "-1", "0"), ("2", " 0.5 ", "0")]),
        // At this latitude, a degree of longitude is half as long.
        graphml(["Longitude", "lat"], [("3", "10", "60.01"), ("1", "10", "60"), ("2", "10.06", "60")]),
        format!(
            r#"<graphml><graph edgedefault="undirected">{}<edge source="3" target="1"/></graph></graphml>"#,
            [yed_node("3", 0, 0), yed_node("1", 0, 40), yed_node("2", 120, 40)].concat()
        ),
    ];
    for file in files {
        let (_, svg) = draw(&file, "--panel 0");
        let [corner, right, above] = ["1", "2", "3"].map(|name| centre(&svg, name));
        assert_eq!((corner[1], corner[0]), (right[1], above[0]), "{file}");
        let height = corner[1] - above[1];
        assert!(height > 30.0 && ((right[0] - corner[0]) / height - 3.0).abs() < 0.02, "{file}");
    }
}

#[test]
fn coordinates_that_are_missing_or_useless_are_passed_over() {
    let picture = |[a, b, c]: [&str; 3]| {
        draw(&format!("graph {{ a [pos=\"{a}\"] b [pos=\"{b}\"] c [pos=\"{c}\"] a -- b -- c }}"), "")
    };
    let (_, laid_out) = draw("graph { a -- b -- c }", "");
    for points in
        [["0,0", "1,0", ""], ["0,0", "1,0", "2"], ["0,0", "1,0", "nan,1"], ["5,5"; 3], ["-1e308,0", "1e308,0", "0,0"]]
    {
        let (run, svg) = picture(points);
        assert_eq!((run.code, &svg), (0, &laid_out), "{points:?}");
    }
    assert_ne!(picture(["0,0", "1,0", "2,0"]).1, laid_out);
}

#[test]
fn a_panel_is_one_position_with_no_words_around_it() {
    let path = "a b\nb c\nc d\nd e\nf e\n";
    for rules in ["--from a f", "--game blind", "--game hunters", "--sight 1"] {
        let [start, later] = [0, 1].map(|round| draw(path, &format!("{rules} --panel {round}")).1);
        assert_ne!(start, later);
        for svg in [start, later] {
            assert_eq!(svg.matches("<title>a<").count(), 1, "{rules}");
            assert!(!svg.contains("font-size=\"14\"") && !svg.contains("font-size=\"16\""), "{rules}");
        }
    }
}

#[test]
fn a_panel_past_the_end_is_refused_after_the_answer() {
    let (run, svg) = draw("a b\nb c\n", "--panel 2");
    assert_eq!((run.code, svg.as_str()), (2, ""));
    assert!(run.out.starts_with("caught") && run.err.contains("--panel: expected a round from 0 to 1, found 2"));
    assert_eq!(cornered(&["cops", "solve", "petersen", "--panel", "0"], "").code, 2);
}
