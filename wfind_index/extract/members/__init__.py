"""Documents inside documents: the files of an archive, the mails of a box, attachments and embedded objects."""
