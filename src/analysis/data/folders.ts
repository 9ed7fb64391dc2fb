// The editor and the command line list folders themselves, since only they know the file system.
export { DATA_EXTENSIONS, dataFilesIn } from '../../table/io/folder';
