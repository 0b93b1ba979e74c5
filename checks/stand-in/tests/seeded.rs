//! Each operation on seeded inputs. The `stand_in` fuzz target runs the same on a fuzzer's.

const ROUNDS: usize = 150;

#[test]
fn every_operation_gives_what_the_original_does() {
    // Both sides are meant to panic on some inputs.
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| ()));
    let (mut random, mut failures) = (testkit::Seeded(25519), Vec::new());
    for pair in differential::pairs() {
        let returned: Result<Vec<_>, _> =
            (0..ROUNDS).map(|_| pair.compare(&random.array::<2048>())).collect();
        match returned {
            Ok(returned) if returned.contains(&true) => {}
            Ok(_) => failures.push(format!("{pair} never returned")),
            Err(difference) => failures.push(difference),
        }
    }
    std::panic::set_hook(usual_hook);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
