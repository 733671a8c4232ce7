-- A list keeps each entry as it was written, so `words` may hold capitals and accents.
-- A line for each entry that has more than a spelling: its spelling, article and meaning, between tabs.
ALTER TABLE word_lists ADD COLUMN details TEXT NOT NULL DEFAULT '';
-- Empty for an older list, and for the allowed and denied words, which apply in every language.
ALTER TABLE word_lists ADD COLUMN language TEXT NOT NULL DEFAULT '';

-- The entries that an import overwrote, in the same form, and the list's language if the import changed it.
ALTER TABLE word_imports ADD COLUMN replaced_words TEXT NOT NULL DEFAULT '';
ALTER TABLE word_imports ADD COLUMN replaced_details TEXT NOT NULL DEFAULT '';
ALTER TABLE word_imports ADD COLUMN earlier_language TEXT;
