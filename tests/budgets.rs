//! Budgets, and questions that make no sense.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use gridseek::words::{Play, Scoring, Solver};
use gridseek::{
    Budget, Context, Eight, Enumerate, Four, Grid, Hex, InputError, LongestDistinct, PathCount, PathMatch, Pos, Rules,
    SearchError, Searcher, Shape, Stop, Strategy, Trie, Wrap,
};

use crate::support::{board, english};

fn endless(budget: Budget) -> Searcher<'static, char> {
    Searcher::new(&Grid::from_fn(Shape::new(8, 8).unwrap(), |_| 'a').unwrap(), Eight).unwrap().budget(budget)
}

fn reason<T>(result: Result<T, SearchError<T>>) -> Option<Stop> {
    match result {
        Err(SearchError::GaveUp { reason, .. }) => Some(reason),
        _ => None,
    }
}

fn count_forever(budget: Budget) -> Option<Stop> {
    reason(endless(budget).search(PathMatch::new(['a'; 40]).count()))
}

#[test]
fn each_limit_ends_an_endless_search() {
    assert_eq!(count_forever(Budget::new().steps(1000)), Some(Stop::Steps));
    assert_eq!(count_forever(Budget::new().timeout(Duration::from_millis(5))), Some(Stop::Deadline));
    assert_eq!(count_forever(Budget::new().deadline(Instant::now()).timeout(Duration::MAX)), Some(Stop::Deadline));
}

#[test]
fn another_thread_cancels_a_search_that_is_running() {
    let (flag, (sender, running)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let budget = Budget::new().cancel_flag(Arc::clone(&flag)).on_progress(move |progress| _ = sender.send(progress));
    let search = std::thread::spawn(|| endless(budget).search(PathMatch::new(['a'; 40]).count()));
    assert!(running.recv().unwrap().steps() > 0);
    flag.store(true, Ordering::Relaxed);
    let result = search.join().unwrap();
    assert!(matches!(result, Err(SearchError::GaveUp { reason: Stop::Cancelled, partial: PathCount::AtLeast(1..) })));
}

#[test]
fn every_strategy_is_metered() {
    let searcher = endless(Budget::new().steps(0));
    let trie = Trie::new([['a'; 3]]).unwrap();
    let sequence = PathMatch::new(['a'; 3]);
    let reasons = [
        reason(searcher.search(sequence)),
        reason(searcher.search(sequence.exists())),
        reason(searcher.search(sequence.count())),
        reason(searcher.search(LongestDistinct::new())),
        reason(searcher.search(Enumerate::new(&trie))),
        reason(searcher.search(Enumerate::new(&trie).with_paths())),
        reason(searcher.search(Enumerate::new(&trie).tally(|_| 1))),
    ];
    assert_eq!(reasons, [Some(Stop::Steps); 7]);
}

#[test]
fn a_lazy_listing_ends_with_its_budget() {
    let items: Vec<_> =
        endless(Budget::new().steps(20_000)).search(PathMatch::new(['a'; 40]).paths()).unwrap().collect();
    let (last, paths) = items.split_last().unwrap();
    assert!(!paths.is_empty() && paths.iter().all(Result::is_ok));
    assert_eq!(*last, Err(SearchError::GaveUp { reason: Stop::Steps, partial: () }));
}

#[test]
fn the_longest_path_so_far_is_kept() {
    let grid =
        Grid::from_fn(Shape::new(40, 40).unwrap(), |pos| (pos.row * 7919 + pos.col * pos.col * 31) % 500).unwrap();
    let result = Searcher::new(&grid, Four).unwrap().budget(Budget::new().steps(50_000)).search(LongestDistinct::new());
    let Err(SearchError::GaveUp { partial: Some(path), .. }) = result else { panic!("{result:?}") };
    assert!(path.len() > 20 && Rules::new(Four).check(grid.shape(), &path).is_ok());
}

#[test]
fn progress_rises_towards_the_budget() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    count_forever(Budget::new().steps(4_000_000).on_progress(move |progress| log.lock().unwrap().push(progress)));
    let seen = seen.lock().unwrap();
    assert_eq!(seen.len(), 3);
    assert!(seen.is_sorted_by(|a, b| a.steps() < b.steps() && a.fraction() < b.fraction()));
}

#[test]
fn a_strategy_that_ignores_its_budget_is_still_marked_partial() {
    struct Careless;
    impl Strategy<char> for Careless {
        type Output = &'static str;

        fn run(self, _: &Searcher<'_, char>, context: &mut Context<'_>) -> Result<&'static str, InputError> {
            let _ = context.spend(100);
            Ok("not there")
        }
    }
    assert_eq!(
        endless(Budget::new().steps(99)).search(Careless),
        Err(SearchError::GaveUp { reason: Stop::Steps, partial: "not there" })
    );
    assert_eq!(endless(Budget::new().steps(100)).search(Careless), Ok("not there"));
}

#[test]
fn a_listing_that_gives_up_inside_a_strategy_marks_it_partial() {
    struct Lister;
    impl Strategy<char> for Lister {
        type Output = usize;

        fn run(self, searcher: &Searcher<'_, char>, context: &mut Context<'_>) -> Result<usize, InputError> {
            Ok(PathMatch::new(['a'; 9]).paths().run(searcher, context)?.flatten().count())
        }
    }
    assert_eq!(reason(endless(Budget::new().steps(10_000)).search(Lister)), Some(Stop::Steps));
}

#[test]
fn senseless_questions_are_typed_errors() {
    let grid: Grid<char> = "ab".parse().unwrap();
    assert_eq!(grid.search(Four, PathMatch::new("".chars())), Err(InputError::EmptySequence.into()));
    let off_grid = grid.search(Rules::new(Four).starts([Pos::new(1, 0)]), LongestDistinct::new());
    assert!(matches!(off_grid, Err(SearchError::Invalid(InputError::OffGrid { .. }))));
    assert!(matches!(Searcher::new(&grid, Wrap::new(Hex)), Err(InputError::Shape(_))));
    assert!(Trie::new(["a".chars(), "".chars()]).is_err());
}

/// A strategy made of a closure.
struct Custom<F>(F);

impl<T, F: FnOnce(&Searcher<'_, char>, &mut Context<'_>) -> T> Strategy<char> for Custom<F> {
    type Output = T;

    fn run(self, searcher: &Searcher<'_, char>, context: &mut Context<'_>) -> Result<T, InputError> {
        Ok(self.0(searcher, context))
    }
}

fn partial_of<T>(budget: Budget, run: impl FnOnce(&Searcher<'_, char>, &mut Context<'_>) -> T) -> Option<T> {
    endless(budget).search(Custom(run)).err()?.into_partial()
}

#[test]
fn a_costly_step_is_the_last_past_a_deadline_or_a_cancel() {
    let deadline = Instant::now() + Duration::from_millis(20);
    let late_steps = partial_of(Budget::new().deadline(deadline), |_, context| {
        let mut late_steps = 0;
        while context.spend(1).is_ok() && late_steps < 10 {
            std::thread::sleep(Duration::from_millis(1));
            late_steps += usize::from(Instant::now() >= deadline);
        }
        late_steps
    });
    assert!(matches!(late_steps, Some(0 | 1)), "{late_steps:?}");

    let flag = Arc::new(AtomicBool::new(false));
    let answers = partial_of(Budget::new().cancel_flag(Arc::clone(&flag)), |_, context| {
        let before = context.spend(1);
        flag.store(true, Ordering::Relaxed);
        [before, context.spend(1)]
    });
    assert_eq!(answers, Some([Ok(()), Err(Stop::Cancelled)]));
}

#[test]
fn nested_listings_draw_on_one_budget() {
    let outcome = partial_of(Budget::new().steps(10_000), |searcher, context| {
        let listings: Vec<_> =
            (0..1000).map(|_| PathMatch::new(['a'; 2]).paths().run(searcher, context).unwrap()).collect();
        (listings.into_iter().flatten().flatten().count(), context.spend(1))
    });
    assert!(matches!(outcome, Some((1..=10_000, Err(Stop::Steps)))), "{outcome:?}");

    let after_spending = partial_of(Budget::new().steps(10_000), |searcher, context| {
        let mut listing = PathMatch::new(['a'; 9]).paths().run(searcher, context).unwrap();
        context.spend(9_990).unwrap();
        listing.by_ref().flatten().count()
    });
    assert!(matches!(after_spending, Some(..=10)), "{after_spending:?}");
}

#[test]
fn spelling_an_endless_sequence_is_metered() {
    let searcher = endless(Budget::new().steps(10_000));
    let sequence = PathMatch::new(std::iter::repeat('a'));
    let reasons = [
        reason(searcher.search(sequence.clone())),
        reason(searcher.search(sequence.clone().exists())),
        reason(searcher.search(sequence.clone().count())),
        reason(searcher.search(sequence.paths())),
    ];
    assert_eq!(reasons, [Some(Stop::Steps); 4]);
}

#[test]
fn a_scoring_of_your_own_is_not_called_again_once_the_search_is_cancelled() {
    struct Cancelling(Arc<AtomicBool>);
    impl Scoring for Cancelling {
        fn score(&self, _: &Play<'_>) -> u64 {
            assert!(!self.0.swap(true, Ordering::Relaxed), "it was called again");
            1
        }
    }
    for swaps in [0, 1] {
        let flag = Arc::new(AtomicBool::new(false));
        let solver = Solver::new(english()).max_swaps(swaps).scoring(Cancelling(flag.clone()));
        let solved = solver.budget(Budget::new().cancel_flag(flag)).solve(&board("pers/latg/sine/ters"));
        assert!(matches!(solved, Err(SearchError::GaveUp { reason: Stop::Cancelled, .. })));
    }
}
