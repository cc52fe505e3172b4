//! Internal to `interp`: the heap: allocation, write barrier and collection.
