//! Loads files that the tests write, and checks them against what the glTF specification and
//! plain geometry say that they hold.

mod accessors;
mod animation;
mod bad_input;
mod cache;
mod images;
mod lights;
mod materials;
mod output;
mod sample;
mod scenes;
