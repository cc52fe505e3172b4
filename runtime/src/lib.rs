//! Internal to `interp`: the loaded world: types, dispatch, verifier, assumptions and natives.
