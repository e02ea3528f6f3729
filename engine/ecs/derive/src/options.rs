//! Reads the `#[component(..)]` and `#[reflect(..)]` attributes.

use syn::{Attribute, Expr, Field, LitStr};

#[derive(Default)]
pub struct Options {
    pub lanes: bool,
    pub tracked: bool,
    pub opaque: bool,
    pub manual: bool,
    pub name: Option<String>,
}

impl Options {
    pub fn read(attributes: &[Attribute]) -> syn::Result<Self> {
        let mut options = Self::default();
        for attribute in named(attributes, "component") {
            attribute.parse_nested_meta(|option| {
                if option.path.is_ident("lanes") {
                    options.lanes = true;
                } else if option.path.is_ident("tracked") {
                    options.tracked = true;
                } else {
                    return Err(option.error("unknown option: use `lanes` or `tracked`"));
                }
                Ok(())
            })?;
        }
        for attribute in named(attributes, "reflect") {
            attribute.parse_nested_meta(|option| {
                if option.path.is_ident("opaque") {
                    options.opaque = true;
                } else if option.path.is_ident("manual") {
                    options.manual = true;
                } else if option.path.is_ident("name") {
                    options.name = Some(option.value()?.parse::<LitStr>()?.value());
                } else {
                    return Err(
                        option.error("unknown option: use `opaque`, `manual` or `name = \"..\"`")
                    );
                }
                Ok(())
            })?;
        }
        Ok(options)
    }
}

#[derive(Default)]
pub struct FieldOptions {
    pub skip: bool,
    pub default: Option<Expr>,
}

impl FieldOptions {
    pub fn read(field: &Field) -> syn::Result<Self> {
        if let Some(attribute) = named(&field.attrs, "component").next() {
            return Err(syn::Error::new_spanned(
                attribute,
                "`#[component(..)]` goes on the type, not a field",
            ));
        }
        let mut options = Self::default();
        for attribute in named(&field.attrs, "reflect") {
            attribute.parse_nested_meta(|option| {
                if option.path.is_ident("skip") {
                    options.skip = true;
                } else if option.path.is_ident("default") && field.ident.is_some() {
                    options.default = Some(option.value()?.parse()?);
                } else {
                    return Err(option
                        .error("unknown option: use `skip`, or `default = ..` on a named field"));
                }
                Ok(())
            })?;
        }
        Ok(options)
    }
}

fn named<'a>(attributes: &'a [Attribute], name: &'a str) -> impl Iterator<Item = &'a Attribute> {
    attributes.iter().filter(move |attribute| attribute.path().is_ident(name))
}
