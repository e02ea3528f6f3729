//! Writes `Reflect` for a struct or an enum. A struct and a variant are both just a set of fields.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{
    ConstParam, Data, DataEnum, DeriveInput, Error, Fields, GenericParam, Member, TypeParam,
};

use crate::options::{FieldOptions, Options};

/// The bodies of `Reflect`'s methods, which see `self`, `hasher`, `value` and `references`.
struct Methods {
    shape: TokenStream,
    hash: TokenStream,
    to_value: TokenStream,
    from_value: TokenStream,
    patch: Option<TokenStream>,
    /// For a type that is not `Clone`.
    duplicate: TokenStream,
}

pub fn expand(
    input: &DeriveInput,
    options: &Options,
    ecs: &TokenStream,
) -> syn::Result<TokenStream> {
    let name = options.name.clone().unwrap_or_else(|| input.ident.unraw().to_string());
    let Methods { shape, hash, to_value, from_value, patch, duplicate } = match &input.data {
        _ if options.opaque => opaque(&name),
        Data::Struct(data) => structure(Group::new(&data.fields, quote!(Self), ecs)?),
        Data::Enum(data) => enumeration(data, ecs)?,
        Data::Union(data) => {
            let message = "a union has no fields to reflect: mark it `#[reflect(opaque)]`";
            return Err(Error::new_spanned(data.union_token, message));
        }
    };
    let outcome = |success| quote!(::core::result::Result<#success, __reflect::ReflectError>);
    let (built, patched) = (outcome(quote!(Self)), outcome(quote!(())));
    let inputs = quote!(value: &__reflect::Value, references: &mut dyn __reflect::References);
    let patch =
        patch.map(|body| quote!(fn patch(&mut self, #inputs) -> #patched { #body; Ok(()) }));
    let header = crate::header(input, ecs, quote!(Reflect), quote!());
    let arguments = input.generics.params.iter().filter_map(|parameter| match parameter {
        GenericParam::Type(TypeParam { ident, .. }) => {
            Some(quote!(__reflect::name_of::<#ident>().into()))
        }
        GenericParam::Const(ConstParam { ident, .. }) => {
            Some(quote!(::std::string::ToString::to_string(&#ident)))
        }
        GenericParam::Lifetime(_) => None,
    });
    let (is_opaque, content) = (options.opaque, content(input, options, ecs)?);
    Ok(quote! {
        const _: () = {
            use ::core::option::Option::Some;
            use ::core::result::Result::Ok;
            use #ecs::__private::{self as __derived, HasDefault as _, LacksDefault as _};
            use #ecs::__private::{HasClone as _, LacksClone as _};
            use #ecs::reflect as __reflect;

            #header {
                const NAME: &'static str = #name;
                fn shape() -> __reflect::Shape { #shape }
                #[inline]
                fn hash_state(&self, hasher: &mut __reflect::StateHasher) { #hash }
                fn to_value(&self) -> __reflect::Value { #to_value }
                fn from_value(#inputs) -> #built { #from_value }
                #patch
                #[inline]
                fn duplicate(&self) -> Self {
                    match (&__derived::Probe::<Self>::NEW).cloner() {
                        Some(clone) => clone(self),
                        _ => { #duplicate }
                    }
                }
                fn arguments() -> ::std::vec::Vec<::std::string::String> {
                    ::std::vec![#(#arguments),*]
                }
                fn padding() -> usize {
                    ::core::mem::size_of::<Self>().saturating_sub(#content)
                }
                fn is_scratch() -> bool {
                    #is_opaque && (&__derived::Probe::<Self>::NEW).cloner().is_none()
                }
            }
        };
    })
}

/// The bytes that are not padding: a struct's fields, or an enum's largest variant and its tag.
fn content(input: &DeriveInput, options: &Options, ecs: &TokenStream) -> syn::Result<TokenStream> {
    let sum = |fields: &Fields| {
        let mut sum = quote!(0usize);
        for field @ syn::Field { ty, .. } in fields {
            sum.extend(quote!(+ ::core::mem::size_of::<#ty>()));
            if !options.opaque && !FieldOptions::read(field)?.skip {
                sum.extend(quote_spanned!(ty.span()=> - <#ty as #ecs::Reflect>::padding()));
            }
        }
        syn::Result::Ok(sum)
    };
    match &input.data {
        Data::Struct(data) => sum(&data.fields),
        Data::Enum(data) => {
            let sums = data.variants.iter().map(|variant| sum(&variant.fields));
            let sums = sums.collect::<syn::Result<Vec<_>>>()?;
            Ok(quote!(1 + 0usize #(.max(#sums))*))
        }
        Data::Union(_) => Ok(quote!(usize::MAX)),
    }
}

fn opaque(name: &str) -> Methods {
    let refusal = format!("{name} is opaque and has no default, so it cannot be loaded");
    let uncopied = format!("`{name}` is opaque, so a snapshot needs it to be `Clone` or `Default`");
    Methods {
        shape: quote!(__reflect::Shape::Opaque),
        hash: quote!(),
        to_value: quote!(__derived::map([])),
        from_value: quote! {
            __derived::check_fields(value, &[])?;
            (&__derived::Probe::<Self>::NEW).default_value().ok_or_else(|| __reflect::ReflectError::new(#refusal))
        },
        patch: Some(quote!(__derived::check_fields(value, &[])?)),
        duplicate: quote!((&__derived::Probe::<Self>::NEW).default_value().expect(#uncopied)),
    }
}

fn structure(group: Group) -> Methods {
    let Group { pattern, shape, hash, to_value, build, patch, duplicate } = group;
    let from_default = patch.as_ref().map(|_| {
        quote! {
            if let Some(mut this) = (&__derived::Probe::<Self>::NEW).default_value() {
                <Self as __reflect::Reflect>::patch(&mut this, value, references)?;
                return Ok(this);
            }
        }
    });
    Methods {
        shape,
        hash: quote!(let #pattern = self; #hash),
        to_value: quote!(let #pattern = self; #to_value),
        from_value: quote!(#from_default #build),
        patch: patch.map(|patch| quote!(let #pattern = self; #patch)),
        duplicate: quote!(let #pattern = self; #duplicate),
    }
}

fn enumeration(data: &DataEnum, ecs: &TokenStream) -> syn::Result<Methods> {
    if data.variants.is_empty() {
        return Err(Error::new_spanned(data.enum_token, "an enum with no variants has no values"));
    }
    let names: Vec<_> =
        data.variants.iter().map(|variant| variant.ident.unraw().to_string()).collect();
    let [mut shapes, mut hashes, mut values, mut builds, mut duplicates]: [Vec<_>; 5] =
        Default::default();
    for (index, (variant, name)) in data.variants.iter().zip(&names).enumerate() {
        let ident = &variant.ident;
        let Group { pattern, shape, hash, to_value, build, duplicate, .. } =
            Group::new(&variant.fields, quote!(Self::#ident), ecs)?;
        shapes.push(quote!((#name, (|| #shape) as fn() -> __reflect::Shape)));
        hashes.push(quote!(#pattern => { hasher.count(#index); #hash }));
        duplicates.push(quote!(#pattern => #duplicate));
        values.push(match variant.fields {
            Fields::Unit => quote!(#pattern => __reflect::Value::Text(#name.into())),
            _ => quote!(#pattern => __derived::map([(#name, #to_value)])),
        });
        builds.push(quote! {
            #index => (|| -> ::core::result::Result<Self, __reflect::ReflectError> { #build })()
                .map_err(|error| error.in_field(#name))
        });
    }
    Ok(Methods {
        shape: quote!(__reflect::Shape::Enum(::std::vec![#(#shapes),*])),
        hash: quote!(match self { #(#hashes)* }),
        to_value: quote!(match self { #(#values),* }),
        from_value: quote! {
            let (index, value) = __derived::variant(value, &[#(#names),*])?;
            match index { #(#builds,)* _ => ::core::unreachable!() }
        },
        patch: None,
        duplicate: quote!(match self { #(#duplicates),* }),
    })
}

/// The code for one set of fields. All but `shape` and `build` need `pattern`'s bindings.
struct Group {
    pattern: TokenStream,
    shape: TokenStream,
    hash: TokenStream,
    to_value: TokenStream,
    build: TokenStream,
    patch: Option<TokenStream>,
    duplicate: TokenStream,
}

impl Group {
    fn new(fields: &Fields, path: TokenStream, ecs: &TokenStream) -> syn::Result<Self> {
        let (mut members, mut types, mut reflects, mut skipped) = (vec![], vec![], vec![], vec![]);
        let mut defaults = vec![];
        for (field, member) in fields.iter().zip(fields.members()) {
            let (ty, options) = (&field.ty, FieldOptions::read(field)?);
            if options.skip {
                skipped.push(quote_spanned!(ty.span()=> #member: <#ty as ::core::default::Default>::default()));
            } else {
                members.push(member);
                types.push(ty);
                defaults.push(match options.default {
                    Some(default) => quote!(|| Some(#default)),
                    None => quote!(|| ::core::option::Option::None),
                });
                reflects.push(quote_spanned!(ty.span()=> <#ty as #ecs::Reflect>));
            }
        }
        let bindings: Vec<_> = (0..members.len()).map(|at| format_ident!("__field{at}")).collect();
        let assemble =
            |values: Vec<TokenStream>| quote!(Ok(#path { #(#members: #values?,)* #(#skipped),* }));

        let (shape, to_value, build, patch) = match (members.first(), &reflects[..]) {
            (Some(Member::Unnamed(_)), [only]) => (
                quote!(#only::shape()),
                quote!(#only::to_value(__field0)),
                assemble(vec![quote!(#only::from_value(value, references))]),
                Some(quote!(#only::patch(__field0, value, references)?)),
            ),
            (Some(Member::Unnamed(_)), all) => {
                let len = all.len();
                let elements = types.iter().enumerate();
                let elements = elements.map(
                    |(at, ty)| quote!(__derived::element::<#ty>(value, #len, #at, references)),
                );
                (
                    quote!(__reflect::Shape::Tuple(::std::vec![#(#all::shape),*])),
                    quote!(__reflect::Value::List(::std::vec![#(#all::to_value(#bindings)),*])),
                    assemble(elements.collect()),
                    None,
                )
            }
            (_, all) => {
                let names: Vec<_> = members.iter().map(label).collect();
                let check = quote!(__derived::check_fields(value, &[#(#names),*])?);
                let read = |((ty, name), default)| quote!(__derived::field::<#ty>(value, #name, references, #default));
                let build = assemble(types.iter().zip(&names).zip(&defaults).map(read).collect());
                (
                    quote!(__reflect::Shape::Struct(
                        ::std::vec![#((#names, #all::shape as fn() -> __reflect::Shape)),*]
                    )),
                    quote!(__derived::map([#((#names, #all::to_value(#bindings))),*])),
                    quote!(#check; #build),
                    Some(
                        quote!(#check #(; __derived::patch_field::<#types>(#bindings, value, #names, references)?)*),
                    ),
                )
            }
        };
        Ok(Self {
            pattern: quote!(#path { #(#members: #bindings,)* .. }),
            hash: quote!(#(#reflects::hash_state(#bindings, hasher);)*),
            duplicate: quote!(#path { #(#members: #reflects::duplicate(#bindings),)* #(#skipped),* }),
            shape,
            to_value,
            build,
            patch,
        })
    }
}

fn label(member: &Member) -> String {
    match member {
        Member::Named(name) => name.unraw().to_string(),
        Member::Unnamed(position) => position.index.to_string(),
    }
}
