//! Writes the eight-wide twin of a lanes component, and its layout in a block.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Fields};

pub fn expand(input: &DeriveInput, ecs: &TokenStream) -> syn::Result<TokenStream> {
    let (name, visibility) = (&input.ident, &input.vis);
    let fields = match &input.data {
        Data::Struct(data) if !data.fields.is_empty() => &data.fields,
        _ => {
            return Err(Error::new_spanned(name, "`lanes` needs a struct with at least one field"));
        }
    };
    if !input.generics.params.is_empty() {
        return Err(Error::new_spanned(&input.generics, "a `lanes` component cannot be generic"));
    }
    let private = quote!(#ecs::__private);
    let members: Vec<_> = fields.members().collect();
    let types: Vec<_> = (fields.iter().map(|field| &field.ty))
        .map(|ty| quote_spanned!(ty.span()=> <#ty as #private::LaneValue>))
        .collect();
    let starts: Vec<_> = (0..types.len())
        .map(|at| {
            let earlier = &types[..at];
            quote!(0 #(+ #earlier::WORDS)*)
        })
        .collect();

    let wide = format_ident!("{name}Lanes");
    let declarations = fields.iter().zip(&types).map(|(field, ty)| {
        let (visibility, label) = (&field.vis, field.ident.iter());
        quote!(#[doc = "The same field of eight entities."] #visibility #(#label:)* #ty::Lanes<S>)
    });
    let body = match fields {
        Fields::Named(_) => quote!({ #(#declarations),* }),
        _ => quote!((#(#declarations),*);),
    };
    let doc = format!("Eight [`{name}`], as a `lanes!` body sees them.");
    let room_to_grow = input.attrs.iter().filter(|it| it.path().is_ident("non_exhaustive"));

    Ok(quote! {
        #[doc = #doc]
        #[derive(Clone, Copy)]
        #(#room_to_grow)*
        #visibility struct #wide<S: #private::Simd> #body

        #[automatically_derived]
        impl #private::LaneValue for #name {
            const WORDS: usize = 0 #(+ #types::WORDS)*;
            type Lanes<S: #private::Simd> = #wide<S>;

            #[inline(always)]
            fn read(block: &[#private::Words], lane: usize) -> Self {
                Self { #(#members: #types::read(&block[#starts..], lane)),* }
            }

            #[inline(always)]
            fn write(self, block: &mut [#private::Words], lane: usize) {
                #(#types::write(self.#members, &mut block[#starts..], lane);)*
            }

            #[inline(always)]
            fn load<S: #private::Simd>(simd: S, block: &[#private::Words]) -> #wide<S> {
                #wide { #(#members: #types::load(simd, &block[#starts..])),* }
            }

            #[inline(always)]
            fn store<S: #private::Simd>(lanes: #wide<S>, block: &mut [#private::Words]) {
                #(#types::store(lanes.#members, &mut block[#starts..]);)*
            }
        }
    })
}
