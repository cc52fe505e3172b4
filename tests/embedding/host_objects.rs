//! Rust's values and closures in C#, for good or for a scope.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::thread;

use anyhow::Result;
use interp::{Class, Delegate, Error, HostObject, Object, Options};

use crate::structs::{Vec2, vec2};
use crate::{Guest, assert_fails, in_every_mode};

#[derive(Default)]
struct Bag {
    items: Vec<String>,
    /// Its count shows how many bags are alive.
    _token: Rc<()>,
}

fn bags(game: &Guest) -> Result<Class> {
    let (class, host) = (game.assembly.class("Bag")?, thread::current().id());
    class.bind_method("get_Count", move |_, bag: &Bag, ()| {
        assert_eq!(thread::current().id(), host);
        Ok(bag.items.len() as i32)
    })?;
    class.bind_method_mut("Add", |_, bag: &mut Bag, item: String| Ok(bag.items.push(item)))?;
    Ok(class)
}

/// Whether a function of the host's failed for that reason, and nothing in C# caught it.
fn is_from(error: &Error, is_cause: fn(&Error) -> bool) -> bool {
    matches!(error, Error::Host(cause) if cause.downcast_ref().is_some_and(is_cause))
}

#[test]
fn a_value_is_an_object_with_methods_on_any_of_the_scripts_threads() -> Result<()> {
    in_every_mode(|options| {
        let game = Guest::game(options)?;
        let class = bags(&game)?;
        let bag = class.new_host_object(Bag::default())?;
        game.vm.collect_garbage()?;
        assert_eq!(game.call::<HostObject<Bag>, i32>("Bag.Fill", &bag)?, 2);
        assert_eq!(game.call::<HostObject<Bag>, i32>("Bag.CountElsewhere", &bag)?, 2);
        assert_eq!(bag.with(|bag| bag.items.concat())?, "xy");

        class.bind_constructor(|_, first: String| Ok(Bag { items: vec![first], ..Bag::default() }))?;
        assert_eq!(game.call::<(), HostObject<Bag>>("Bag.Make", ())?.with(|bag| bag.items.concat())?, "made");
        Ok(())
    })
}

#[test]
fn a_value_is_dropped_when_its_object_is_collected_or_with_the_runtime() -> Result<()> {
    let (game, token) = (Guest::game(Options::default())?, Rc::new(()));
    let (class, alive) = (bags(&game)?, || Rc::strong_count(&token) - 1);
    let new_bag = || class.new_host_object(Bag { items: Vec::new(), _token: token.clone() });
    game.call::<HostObject<Bag>, ()>("Bag.Keep", new_bag()?)?;
    (0..100).try_for_each(|_| new_bag().map(drop))?;
    game.vm.collect_garbage()?;
    // A stale word on the stack may keep a few.
    assert!((1..10).contains(&alive()), "{}", alive());
    assert_eq!(game.call::<(), i32>("Bag.CountKept", ())?, 0);

    let (most, weak) = (Rc::new(Cell::new(0)), Rc::downgrade(&token));
    let seen = most.clone();
    class.bind_constructor(move |_, _: String| {
        seen.set(seen.get().max(weak.strong_count()));
        Ok(Bag { items: Vec::new(), _token: weak.upgrade().expect("the test holds it") })
    })?;
    game.call::<i32, ()>("Bag.MakeMany", 500)?;
    assert!(most.get() < 100, "{}", most.get());

    let held = new_bag()?;
    drop(game);
    assert_eq!((alive(), held.with(|bag| bag.items.len())?), (1, 0));
    Ok(())
}

#[test]
fn a_value_may_use_the_runtime_as_it_is_dropped() -> Result<()> {
    struct Farewell(Delegate<i32, i32>, Rc<RefCell<Vec<Result<i32, Error>>>>);
    impl Drop for Farewell {
        fn drop(&mut self) {
            self.1.borrow_mut().push(self.0.call(1));
        }
    }
    let (game, heard) = (Guest::game(Options::default())?, Rc::new(RefCell::new(Vec::new())));
    let (class, adder) = (game.assembly.class("Bag")?, game.call::<i32, Delegate<i32, i32>>("Events.Adder", 1)?);
    (0..20).try_for_each(|_| class.new_host_object(Farewell(adder.clone(), heard.clone())).map(drop))?;
    game.call::<HostObject<Farewell>, ()>("Bag.Keep", class.new_host_object(Farewell(adder, heard.clone()))?)?;
    game.vm.collect_garbage()?;
    drop(game);
    assert!(matches!(heard.borrow()[..], [Ok(2), .., Err(Error::VmDropped)]) && heard.borrow().len() == 21);
    Ok(())
}

#[test]
fn a_host_object_cannot_be_forged_aliased_or_taken_to_another_runtime() -> Result<()> {
    let (game, other) = (Guest::game(Options::default())?, Guest::game(Options::default())?);
    let class = bags(&game)?;
    let bag = class.new_host_object(Bag::default())?;
    assert_fails!(other.call::<HostObject<Bag>, i32>("Bag.Fill", &bag), Error::WrongVm);
    let is_conversion = |error: &Error| is_from(error, |cause| matches!(cause, Error::Conversion(_)));
    assert_fails!(game.call::<HostObject<Bag>, i32>("Bag.CountClone", &bag), error if is_conversion(&error));
    let stranger = class.new_host_object(7)?;
    assert_fails!(game.call::<Object, i32>("Bag.Fill", stranger.as_object()), error if is_conversion(&error));
    assert_fails!(stranger.as_object().get::<HostObject<u32>>(), Error::Conversion(_));

    let heir = game.assembly.class("Failure")?;
    assert_fails!(heir.new_host_object(7), Error::Lookup(_));
    assert_fails!(heir.bind_constructor(|_, code: i32| Ok(code)), Error::Lookup(_));
    assert_fails!(game.vm.base_library().class("System.Text.StringBuilder")?.new_host_object(7), Error::Lookup(_));

    let (count, again) = (class.field::<i32>("Count")?, bag.as_object().clone());
    class.bind_method_mut("Visit", move |_, _: &mut Bag, ()| Ok(count.get(&again).map(drop)?))?;
    let visit = class.method::<(), ()>("Visit")?.call(bag.as_object(), ());
    assert_fails!(visit, Error::Host(cause) if matches!(cause.downcast_ref(), Some(Error::Borrowed)));
    assert_fails!(bag.with(|_| bag.with_mut(|_| ()))?, Error::Borrowed);
    Ok(())
}

#[test]
fn closures_and_delegates_stand_for_each_other() -> Result<()> {
    in_every_mode(|options| {
        let (game, sum) = (Guest::game(options)?, Rc::new(Cell::new(0)));
        let added = sum.clone();
        let handler = game.vm.new_delegate(move |_, hit: i32| Ok(added.update(|sum| sum + hit)))?;
        game.call::<Delegate<i32, ()>, ()>("Events.Add", &handler)?;
        game.call::<i32, ()>("Events.Raise", 100)?;
        game.call::<Delegate<i32, ()>, ()>("Events.Remove", &handler)?;
        game.call::<i32, ()>("Events.Raise", 100)?;
        handler.call(50)?;
        assert_eq!(sum.get(), 5000);

        let steer = game.vm.new_delegate(|_, from: Vec2| Ok(vec2(3.0 * from.x, 0.0)))?;
        assert_eq!(game.call::<Delegate<Vec2, Vec2>, f32>("Events.Twice", &steer)?, 9.0);
        game.assembly.class("Events")?.bind("Supply", |vm, ()| Ok(vm.new_delegate(|_, value: i32| Ok(value + 1))?))?;
        assert_eq!(game.call::<(), i32>("Events.UseSupplied", ())?, 21);

        let adder: Delegate<i32, i32> = game.call::<i32, _>("Events.Adder", 10)?;
        assert_eq!((adder.call(5)?, game.call::<Delegate<i32, i32>, i32>("Events.Apply", &adder)?), (15, 11));
        assert_eq!(game.call::<(), Delegate<String, Object>>("Events.Variant", ())?.call("a")?.get::<String>()?, "<a>");
        assert_eq!(game.call::<(), Delegate<&[i32], i32>>("Events.Summer", ())?.call(&[1, 2])?, 3);
        assert_fails!(game.call::<i32, Delegate<i64, i32>>("Events.Adder", 1), Error::Lookup(_));
        Ok(())
    })
}

#[test]
fn a_closure_stays_in_its_runtime_and_goes_with_its_delegates() -> Result<()> {
    let (game, other, token) = (Guest::game(Options::default())?, Guest::game(Options::default())?, Rc::new(()));
    for _ in 0..100 {
        let held = token.clone();
        let function = game.vm.new_delegate(move |_, _: i32| Ok(Rc::strong_count(&held) as i32))?;
        game.call::<Delegate<i32, i32>, i32>("Events.Apply", &function)?;
        assert_fails!(other.call::<Delegate<i32, i32>, i32>("Events.Apply", &function), Error::WrongVm);
    }
    game.vm.collect_garbage()?;
    assert!(Rc::strong_count(&token) < 10);
    Ok(())
}

#[test]
fn what_a_scope_lends_ends_with_it() -> Result<()> {
    let game = Guest::game(Options::default())?;
    let (events, class) = (game.assembly.class("Events")?, bags(&game)?);
    events.bind("Roll", |_, ()| Ok(100))?;
    let (mut rolls, mut hits, mut shown, mut bag) = (0, Vec::new(), Vec::new(), Bag::default());
    let lent = game.vm.scope(|scope| {
        scope.bind(&events, "Roll", |_, ()| {
            rolls += 1;
            Ok(rolls)
        })?;
        assert_eq!(game.call::<(), i32>("Events.RollTwice", ())?, 3);
        game.call::<Delegate<i32, ()>, ()>("Events.Add", scope.new_delegate(|_, hit: i32| Ok(hits.push(hit)))?)?;
        game.call::<i32, ()>("Events.Raise", 2)?;
        scope.bind_borrowing(&game.assembly.class("Loans")?, "Look", |values: &[i32]| {
            Ok(shown.extend(values.to_vec()))
        })?;
        game.call::<(), ()>("Loans.Show", ())?;
        let lent = scope.lend(&class, &mut bag)?;
        game.call::<HostObject<Bag>, i32>("Bag.Fill", &lent)?;
        game.call::<HostObject<Bag>, ()>("Bag.Keep", &lent).map(|()| lent)
    })?;
    assert_eq!((rolls, hits, shown, bag.items.len()), (2, vec![0, 1], vec![1, 2], 2));

    let has_ended = |error: &Error| is_from(error, |cause| matches!(cause, Error::ScopeEnded));
    assert_fails!(game.call::<i32, ()>("Events.Raise", 1), error if has_ended(&error));
    assert_fails!(game.call::<(), ()>("Loans.Show", ()), error if has_ended(&error));
    assert_fails!(game.call::<(), i32>("Bag.CountKept", ()), error if has_ended(&error));
    assert_fails!(lent.with(|_| ()), Error::ScopeEnded);
    assert_eq!(game.call::<(), i32>("Events.RollTwice", ())?, 200);
    Ok(())
}

#[test]
fn a_scope_survives_reentry_another_runtime_and_a_panic() -> Result<()> {
    let (game, other) = (Guest::game(Options::default())?, Guest::game(Options::default())?);
    let (events, roll) = (game.assembly.class("Events")?, || game.call::<(), i32>("Events.RollTwice", ()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        game.vm.scope(|scope| {
            assert_fails!(scope.bind(&other.assembly.class("Events").unwrap(), "Roll", |_, ()| Ok(1)), Error::WrongVm);
            scope.bind(&events, "Roll", |_, ()| Ok(roll()?)).unwrap();
            assert_fails!(roll(), Error::Host(cause) if matches!(cause.downcast_ref(), Some(Error::Borrowed)));
            panic::panic_any(7);
        })
    }));
    assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&7));
    assert_fails!(roll(), error if is_from(&error, |cause| matches!(cause, Error::ScopeEnded)));
    Ok(())
}

#[test]
fn a_lasting_binding_outlives_the_scope_that_it_was_made_in() -> Result<()> {
    let game = Guest::game(Options::default())?;
    let events = game.assembly.class("Events")?;
    events.bind("Roll", |_, ()| Ok(1))?;
    game.vm.scope(|scope| {
        scope.bind(&events, "Roll", |_, ()| Ok(2))?;
        events.bind("Roll", |_, ()| Ok(3))?;
        scope.bind(&events, "Roll", |_, ()| Ok(4))
    })?;
    assert_eq!(game.call::<(), i32>("Events.RollTwice", ())?, 6);
    Ok(())
}

#[test]
fn scopes_that_bind_by_turns_leave_the_lasting_binding() -> Result<()> {
    let game = Guest::game(Options::default())?;
    let events = game.assembly.class("Events")?;
    events.bind("Roll", |_, ()| Ok(1))?;
    game.vm.scope(|outer| {
        outer.bind(&events, "Roll", |_, ()| Ok(2))?;
        game.vm.scope(|inner| {
            inner.bind(&events, "Roll", |_, ()| Ok(3))?;
            outer.bind(&events, "Roll", |_, ()| Ok(4))
        })
    })?;
    assert_eq!(game.call::<(), i32>("Events.RollTwice", ())?, 2);
    Ok(())
}

#[test]
fn young_values_go_with_a_minor_collection_and_old_ones_with_a_major() -> Result<()> {
    let (game, token) = (Guest::game(Options::default())?, Rc::new(()));
    let (class, alive) = (bags(&game)?, || Rc::strong_count(&token) - 1);
    let new_bags = || (0..100).map(|_| class.new_host_object(token.clone())).collect::<Result<Vec<_>, _>>();
    let old = new_bags()?;
    (0..3).try_for_each(|_| game.call::<(), ()>("Bag.CollectYoung", ()))?;
    drop(new_bags()?);
    game.call::<(), ()>("Bag.CollectYoung", ())?;
    // A stale word on the stack may keep a few.
    assert!((100..110).contains(&alive()), "{}", alive());
    drop(old);
    game.vm.collect_garbage()?;
    assert!(alive() < 10, "{}", alive());
    Ok(())
}
