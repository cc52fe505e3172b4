//! Internal to `interp`, which exports this derive beside its trait.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Data, DeriveInput, Error, parse_macro_input};

/// Implements `Plain` for a `#[repr(C)]` struct that has only plain fields, and no padding.
#[proc_macro_derive(Plain)]
pub fn derive_plain(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(&parse_macro_input!(input as DeriveInput)).unwrap_or_else(Error::into_compile_error).into()
}

fn expand(input: &DeriveInput) -> Result<TokenStream, Error> {
    let name = &input.ident;
    let refuse = |why| Err(Error::new_spanned(name, why));
    let Data::Struct(data) = &input.data else { return refuse("only a struct can be `Plain`") };
    if !input.generics.params.is_empty() {
        return refuse("a `Plain` struct cannot be generic");
    }
    if data.fields.is_empty() {
        return refuse("a `Plain` struct needs a field");
    }
    if !has_fixed_order(input) {
        return refuse("a `Plain` struct needs `#[repr(C)]`");
    }

    let members: Vec<_> = data.fields.members().collect();
    let labels = members.iter().map(|member| member.to_token_stream().to_string().replace("r#", ""));
    let types: Vec<_> = data.fields.iter().map(|field| &field.ty).collect();
    let (label, has_padding) = (name.to_string(), format!("`{name}` has padding: fill it with fields, on both sides"));
    // Every path is in full, since an import would hide a type of the user's that has its name.
    Ok(quote! {
        const _: () = {
            ::core::assert!(::core::mem::size_of::<#name>() == 0 #(+ ::core::mem::size_of::<#types>())*, #has_padding);

            // SAFETY: each field is plain, and they fill the struct.
            unsafe impl ::interp::Plain for #name {
                const SHAPE: ::interp::for_derive::Shape = ::interp::for_derive::Shape::Struct {
                    name: #label,
                    members: &[#(::interp::for_derive::Member {
                        name: #labels,
                        offset: ::core::mem::offset_of!(#name, #members),
                        shape: &<#types as ::interp::for_derive::PlainField>::FIELD_SHAPE,
                    }),*],
                };
            }

            impl ::interp::for_derive::Parameter for #name {
                type Passing = ::interp::for_derive::ByValue<Self>;
            }
        };
    })
}

fn has_fixed_order(input: &DeriveInput) -> bool {
    let representations = input.attrs.iter().filter(|attribute| attribute.path().is_ident("repr"));
    let mut words = representations.filter_map(|it| it.meta.require_list().ok()).flat_map(|list| list.tokens.clone());
    words.any(|word| matches!(&*word.to_string(), "C" | "transparent"))
}
