//! The derive macros of `linefill-ecs`, which re-exports them.
#![forbid(unsafe_code)]

mod lanes;
mod options;
mod reflect;

use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{DeriveInput, Generics, parse_quote};

use options::Options;

/// Makes a type a component, and derives [`Reflect`](macro@Reflect) for it.
///
/// `#[component(lanes)]` stores it in blocks of eight, field by field. It must then be a `Copy`
/// struct of `f32`, `u32`, `i32`, `Vec2`, `Vec3`, `Vec4`, `Quat` or other lanes components. The
/// derive adds a struct of the same fields, eight wide, whose name ends in `Lanes`.
///
/// `#[component(tracked)]` notes when each value is added and written, for the `Added` and `Changed`
/// filters.
#[proc_macro_derive(Component, attributes(component, reflect))]
pub fn derive_component(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input, |input, options, ecs| {
        let name = &input.ident;
        let (storage, lanes) = match options.lanes {
            true => (quote!(Lanes), lanes::expand(input, ecs)?),
            false => (quote!(Rows), quote!()),
        };
        let storage = match options.tracked {
            true => quote!(Tracked<#ecs::storage::#storage>),
            false => storage,
        };
        let index = index_cache(input, ecs, quote!(component_index), quote!((#name,)));
        let header = header(input, ecs, quote!(Component), quote!(+ Send + Sync));
        let listing = listing(input, ecs, quote!(register));
        Ok(quote! {
            #lanes
            #listing
            #header {
                type Storage = #ecs::storage::#storage;
                #index
            }
        })
    })
}

/// Makes a type a resource, and derives [`Reflect`](macro@Reflect) for it.
#[proc_macro_derive(Resource, attributes(reflect))]
pub fn derive_resource(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input, |input, _, ecs| {
        let name = &input.ident;
        let index = index_cache(input, ecs, quote!(resource_index), quote!(#name));
        let header = header(input, ecs, quote!(Resource), quote!(+ Send + Sync));
        let listing = listing(input, ecs, quote!(register_resource));
        Ok(quote!(#header { #index } #listing))
    })
}

/// Lets a struct or enum be hashed, saved and loaded as a field of a component or resource.
///
/// | attribute | on | effect |
/// |---|---|---|
/// | `#[reflect(skip)]` | a field | not hashed or saved; loaded as its `Default` |
/// | `#[reflect(default = 1.0)]` | a named field | its value if a file omits it and the type has no `Default` |
/// | `#[reflect(opaque)]` | a type | as `skip` for every field, with no `Default` needed |
/// | `#[reflect(name = "Other")]` | a type | its name in files and reports |
/// | `#[reflect(manual)]` | a component or resource | you implement `Reflect` yourself |
#[proc_macro_derive(Reflect, attributes(reflect))]
pub fn derive_reflect(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input, |_, _, _| Ok(quote!()))
}

/// Derives `Reflect`, and whatever `more` adds.
fn expand(
    input: proc_macro::TokenStream,
    more: impl FnOnce(&DeriveInput, &Options, &TokenStream) -> syn::Result<TokenStream>,
) -> proc_macro::TokenStream {
    let expansion = syn::parse::<DeriveInput>(input).and_then(|input| {
        if let Some(lifetime) = input.generics.lifetimes().next() {
            let message = "a world owns its data, so this type cannot borrow: remove the lifetime";
            return Err(syn::Error::new_spanned(lifetime, message));
        }
        let (options, ecs) = (Options::read(&input.attrs)?, ecs_path());
        let mut expansion = more(&input, &options, &ecs)?;
        if !options.manual {
            expansion.extend(reflect::expand(&input, &options, &ecs)?);
        }
        Ok(expansion)
    });
    expansion.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// The ECS as the deriving crate sees it: a dependency of its own, or a module of the engine.
fn ecs_path() -> TokenStream {
    match (crate_name("linefill-ecs"), crate_name("linefill")) {
        (Ok(FoundCrate::Name(name)), _) => {
            let name = format_ident!("{name}");
            quote!(::#name)
        }
        (Err(_), Ok(FoundCrate::Name(name))) => {
            let name = format_ident!("{name}");
            quote!(::#name::ecs)
        }
        _ => quote!(::linefill_ecs),
    }
}

/// `impl Trait for Type`, with each type parameter bound by `Reflect` and `extra`.
fn header(
    input: &DeriveInput,
    ecs: &TokenStream,
    name: TokenStream,
    extra: TokenStream,
) -> TokenStream {
    let mut generics: Generics = input.generics.clone();
    for parameter in input.generics.type_params().map(|parameter| &parameter.ident) {
        generics
            .make_where_clause()
            .predicates
            .push(parse_quote!(#parameter: #ecs::Reflect #extra));
    }
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let target = &input.ident;
    quote!(#[automatically_derived] impl #parameters #ecs::#name for #target #arguments #bounds)
}

/// Puts a type that is not generic on the program's list, where a saved world can find it.
fn listing(input: &DeriveInput, ecs: &TokenStream, register: TokenStream) -> Option<TokenStream> {
    let name = &input.ident;
    input.generics.params.is_empty().then(|| {
        quote! {
            const _: () = {
                #[#ecs::__private::linkme::distributed_slice(#ecs::__private::LINEFILL_TYPES)]
                #[linkme(crate = #ecs::__private::linkme)]
                static REGISTER: fn(&mut #ecs::World) = |world| _ = world.#register::<#name>();
            };
        }
    })
}

fn index_cache(
    input: &DeriveInput,
    ecs: &TokenStream,
    method: TokenStream,
    key: TokenStream,
) -> TokenStream {
    if !input.generics.params.is_empty() {
        return quote!();
    }
    quote! {
        #[inline(always)]
        fn #method() -> ::core::option::Option<&'static #ecs::__private::IndexCache<#key>> {
            static CACHE: #ecs::__private::IndexCache<#key> = #ecs::__private::IndexCache::new();
            ::core::option::Option::Some(&CACHE)
        }
    }
}
