"""What pages are made with: templates, cached parts, forms and languages."""
