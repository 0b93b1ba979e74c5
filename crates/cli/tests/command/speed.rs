//! `saltflat speed`. Its figures are not judged.

use crate::saltflat;

#[test]
fn every_operation_gets_a_time() {
    let run = saltflat(&["speed"], "");
    assert_eq!(run.code, 0, "{run:?}");
    assert!(run.stdout.contains(&saltflat::backend().to_string()));
    for operation in ["from seed", "sign", "prepared", "batch of 64", "at once"] {
        let row = run.stdout.lines().find(|row| row.contains(operation));
        let micros = row.expect(operation).split_whitespace().nth_back(1);
        assert!(micros.unwrap().parse::<f64>().unwrap() > 0.0, "{run:?}");
    }
}
