import BackspaceIcon from "@mui/icons-material/Backspace";
import DownloadIcon from "@mui/icons-material/Download";
import DragIndicatorIcon from "@mui/icons-material/DragIndicator";
import FilterListIcon from "@mui/icons-material/FilterList";
import MailOutlinedIcon from "@mui/icons-material/MailOutlined";
import MoreVertIcon from "@mui/icons-material/MoreVert";
import PrintIcon from "@mui/icons-material/Print";
import RefreshIcon from "@mui/icons-material/Refresh";
import SettingsIcon from "@mui/icons-material/Settings";
import StarBorderIcon from "@mui/icons-material/StarBorder";
import {
  AppBar,
  Autocomplete,
  Box,
  Button,
  Checkbox,
  Chip,
  CssBaseline,
  Dialog,
  DialogActions,
  DialogContent,
  DialogContentText,
  DialogTitle,
  FormControl,
  FormControlLabel,
  FormLabel,
  IconButton,
  InputLabel,
  List,
  ListItem,
  ListItemIcon,
  ListItemText,
  Menu,
  MenuItem,
  MenuList,
  OutlinedInput,
  Paper,
  Popper,
  Radio,
  RadioGroup,
  Select,
  Slider,
  Snackbar,
  Switch,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TableRow,
  TextField,
  ThemeProvider,
  ToggleButton,
  ToggleButtonGroup,
  Toolbar,
  Tooltip,
  Typography,
  createTheme,
} from "@mui/material";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DesktopDatePicker } from "@mui/x-date-pickers/DesktopDatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import dayjs from "dayjs";
import { type ReactNode, useState } from "react";

import * as content from "../shared/content.ts";
import "../shared/layout.css";
import { CodeInput, SortableStages, mount, useStore } from "../shared/react.tsx";
import * as store from "../shared/store.ts";

const { LABELS, TEXT } = content;
const TOOL_ICONS = { Refresh: <RefreshIcon />, Download: <DownloadIcon />, Settings: <SettingsIcon /> };

const menuItems = (names: readonly string[]): ReactNode[] =>
  names.map((name) => (
    <MenuItem key={name} value={name}>
      {name}
    </MenuItem>
  ));

function Navigation(): ReactNode {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return (
    <AppBar position="static" component="nav">
      <Toolbar variant="dense">
        <Typography variant="h6" component="div" sx={{ mr: 3 }}>
          {TEXT.product}
        </Typography>
        {content.PAGES.map((page) => (
          <Button key={page} color="inherit" href={`#${page}`}>
            {page}
          </Button>
        ))}
        <div onMouseEnter={(event) => setAnchor(event.currentTarget)} onMouseLeave={() => setAnchor(null)}>
          <Button color="inherit" aria-haspopup="true" aria-expanded={Boolean(anchor)}>
            {TEXT.reports}
          </Button>
          <Popper open={Boolean(anchor)} anchorEl={anchor} placement="bottom-start" role={undefined}>
            <Paper>
              <MenuList>{menuItems(content.REPORTS)}</MenuList>
            </Paper>
          </Popper>
        </div>
      </Toolbar>
    </AppBar>
  );
}

function RowMenu({ customer }: { customer: content.Customer }): ReactNode {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const choose = (action: content.RowAction): void => {
    setAnchor(null);
    store.actOn(customer, action);
  };
  return (
    <>
      <IconButton
        size="small"
        aria-label="more"
        aria-haspopup="true"
        aria-expanded={anchor ? "true" : undefined}
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        <MoreVertIcon />
      </IconButton>
      <Menu anchorEl={anchor} open={Boolean(anchor)} onClose={() => setAnchor(null)}>
        {content.ROW_ACTIONS.map((action) => (
          <MenuItem key={action} onClick={() => choose(action)}>
            {action}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}

function Customers(): ReactNode {
  const { customers } = useStore();
  return (
    <Table size="small" aria-label={TEXT.heading}>
      <TableHead>
        <TableRow>
          {content.COLUMNS.map(({ key, title }) => (
            <TableCell key={key}>{title}</TableCell>
          ))}
          <TableCell>{TEXT.actions}</TableCell>
        </TableRow>
      </TableHead>
      <TableBody>
        {customers.map((customer) => (
          <TableRow key={customer.id} hover>
            {content.COLUMNS.map(({ key }) => (
              <TableCell key={key}>{customer[key]}</TableCell>
            ))}
            <TableCell>
              <RowMenu customer={customer} />
              <Box component="span" sx={{ opacity: 0, "tr:hover &, &:focus-within": { opacity: 1 } }}>
                <IconButton size="small">
                  <MailOutlinedIcon fontSize="small" />
                </IconButton>
                <IconButton size="small">
                  <StarBorderIcon fontSize="small" />
                </IconButton>
              </Box>
            </TableCell>
          </TableRow>
        ))}
      </TableBody>
    </Table>
  );
}

function Keypad(): ReactNode {
  const [pin, setPin] = useState("");
  return (
    <FormControl id="approval" component="fieldset">
      <FormLabel component="legend">{LABELS.approval}</FormLabel>
      <Typography className="dots" component="div">
        {store.dots(pin)}
      </Typography>
      <div className="keys">
        {content.DIGITS.map((digit) => (
          <Button key={digit} variant="outlined" onClick={() => setPin(store.withDigit(pin, digit))}>
            {digit}
          </Button>
        ))}
        <Button aria-label={TEXT.backspace} onClick={() => setPin(pin.slice(0, -1))}>
          <BackspaceIcon />
        </Button>
      </div>
    </FormControl>
  );
}

function Details(): ReactNode {
  const [region, setRegion] = useState("");
  const [modules, setModules] = useState<string[]>([]);
  const [priority, setPriority] = useState<string | null>(null);
  const [isSaved, setSaved] = useState(false);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        setSaved(true);
      }}
    >
      <Typography variant="h6" component="h2">
        {TEXT.form}
      </Typography>
      <div className="fields">
        <div id="company">
          <TextField label={LABELS.company} fullWidth />
        </div>
        <FormControl id="region">
          <InputLabel id="region-label">{LABELS.region}</InputLabel>
          <Select
            labelId="region-label"
            id="region-select"
            label={LABELS.region}
            value={region}
            onChange={(event) => setRegion(event.target.value)}
          >
            {menuItems(content.REGIONS)}
          </Select>
        </FormControl>
        <div id="warehouse">
          <Autocomplete
            options={content.WAREHOUSES}
            renderInput={(params) => <TextField {...params} label={LABELS.warehouse} />}
          />
        </div>
        <FormControl id="modules">
          <InputLabel id="modules-label">{LABELS.modules}</InputLabel>
          <Select
            multiple
            labelId="modules-label"
            id="modules-select"
            value={modules}
            onChange={({ target: { value } }) => setModules(typeof value === "string" ? value.split(",") : value)}
            input={<OutlinedInput label={LABELS.modules} />}
            renderValue={(chosen) => (
              <Box sx={{ display: "flex", flexWrap: "wrap", gap: 0.5 }}>
                {chosen.map((name) => (
                  <Chip key={name} label={name} size="small" />
                ))}
              </Box>
            )}
          >
            {menuItems(content.MODULES)}
          </Select>
        </FormControl>
        <div id="keywords">
          <Autocomplete
            multiple
            freeSolo
            options={[]}
            renderInput={(params) => <TextField {...params} label={LABELS.keywords} />}
          />
        </div>
        {/* The plain DatePicker turns into a dialog for phones where there is no mouse, as in a headless browser. */}
        <div id="renewal">
          <DesktopDatePicker label={LABELS.renewal} referenceDate={dayjs(content.FIRST_MONTH)} sx={{ width: "100%" }} />
        </div>
        <FormControl id="billing">
          <FormLabel id="billing-label">{LABELS.billing}</FormLabel>
          <RadioGroup row aria-labelledby="billing-label" name="billing">
            {content.CYCLES.map((cycle) => (
              <FormControlLabel key={cycle} value={cycle} control={<Radio />} label={cycle} />
            ))}
          </RadioGroup>
        </FormControl>
        <FormControl id="priority">
          <FormLabel id="priority-label">{LABELS.priority}</FormLabel>
          <ToggleButtonGroup
            exclusive
            size="small"
            color="primary"
            aria-labelledby="priority-label"
            value={priority}
            onChange={(_, chosen: string | null) => setPriority(chosen)}
          >
            {content.PRIORITIES.map((name) => (
              <ToggleButton key={name} value={name}>
                {name}
              </ToggleButton>
            ))}
          </ToggleButtonGroup>
        </FormControl>
        <div id="newsletter">
          <FormControlLabel control={<Checkbox />} label={LABELS.newsletter} />
        </div>
        <div id="reminders">
          <FormControlLabel control={<Switch />} label={LABELS.reminders} />
        </div>
        <div id="seats">
          <Typography id="seats-label" gutterBottom>
            {LABELS.seats}
          </Typography>
          <Slider aria-labelledby="seats-label" max={content.MOST_SEATS} valueLabelDisplay="auto" />
        </div>
        <div id="verification">
          <FormLabel htmlFor="verification-input">{LABELS.verification}</FormLabel>
          <CodeInput id="verification-input" />
        </div>
        <Keypad />
      </div>
      <Button type="submit" variant="contained">
        {TEXT.save}
      </Button>
      <Snackbar open={isSaved} autoHideDuration={6000} onClose={() => setSaved(false)} message={TEXT.saved} />
    </form>
  );
}

function Dialogs(): ReactNode {
  const { dialog, isDialogOpen, doomed } = useStore();
  return (
    <>
      <Dialog open={isDialogOpen} onClose={store.closeDialogs}>
        <DialogTitle>{dialog.title}</DialogTitle>
        <DialogContent>
          <TextField label={dialog.line} margin="dense" fullWidth />
          <TextField label={dialog.area} margin="dense" fullWidth multiline rows={3} />
        </DialogContent>
        <DialogActions>
          <Button onClick={store.closeDialogs}>{TEXT.cancel}</Button>
          <Button onClick={store.closeDialogs}>{TEXT.done}</Button>
        </DialogActions>
      </Dialog>
      <Dialog open={Boolean(doomed)} onClose={store.closeDialogs} role="alertdialog">
        <DialogTitle>{TEXT.deleteTitle}</DialogTitle>
        <DialogContent>
          <DialogContentText>{TEXT.deleteWarning}</DialogContentText>
        </DialogContent>
        <DialogActions>
          <Button onClick={store.closeDialogs}>{TEXT.cancel}</Button>
          <Button color="error" onClick={store.confirmDeletion}>
            {TEXT.delete}
          </Button>
        </DialogActions>
      </Dialog>
    </>
  );
}

mount(
  <ThemeProvider theme={createTheme({ colorSchemes: { dark: true } })} noSsr>
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <CssBaseline />
      <Navigation />
      <main className="columns">
        <section>
          <div className="row">
            <Typography variant="h5" component="h1">
              {TEXT.heading}
            </Typography>
            {content.TOOLS.map((tool) => (
              <Tooltip key={tool} title={tool}>
                <IconButton>{TOOL_ICONS[tool]}</IconButton>
              </Tooltip>
            ))}
            <IconButton>
              <FilterListIcon />
            </IconButton>
            <IconButton>
              <PrintIcon />
            </IconButton>
            <Button variant="contained" onClick={store.invite}>
              {TEXT.invite}
            </Button>
          </div>
          <Customers />
          <Typography variant="h6" component="h2">
            {TEXT.stages}
          </Typography>
          <List id="stages" dense>
            <SortableStages
              draw={(stage, props) => (
                <ListItem divider {...props}>
                  <ListItemIcon>
                    <DragIndicatorIcon />
                  </ListItemIcon>
                  <ListItemText primary={stage} />
                </ListItem>
              )}
            />
          </List>
        </section>
        <Details />
      </main>
      <Dialogs />
    </LocalizationProvider>
  </ThemeProvider>,
);
