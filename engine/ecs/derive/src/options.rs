//! Reads the `#[component(..)]` and `#[reflect(..)]` attributes.

use syn::{Attribute, Field, LitStr};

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

pub fn is_skipped(field: &Field) -> syn::Result<bool> {
    if let Some(attribute) = named(&field.attrs, "component").next() {
        return Err(syn::Error::new_spanned(
            attribute,
            "`#[component(..)]` goes on the type, not a field",
        ));
    }
    let mut skipped = false;
    for attribute in named(&field.attrs, "reflect") {
        attribute.parse_nested_meta(|option| {
            skipped = option.path.is_ident("skip");
            if skipped {
                Ok(())
            } else {
                Err(option.error("unknown option: a field can only be `skip`"))
            }
        })?;
    }
    Ok(skipped)
}

fn named<'a>(attributes: &'a [Attribute], name: &'a str) -> impl Iterator<Item = &'a Attribute> {
    attributes.iter().filter(move |attribute| attribute.path().is_ident(name))
}
